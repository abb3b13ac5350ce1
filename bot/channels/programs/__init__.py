"""What programs and language models ask through: the answer API, and the same as MCP tools."""
