"""Everything that talks to people: the command line, the Rasa runtime, conversations and channels."""
