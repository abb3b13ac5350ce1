"""The places where people talk to the bot. A channel only carries messages and draws replies."""
