"""Reading a forum straight from its own database."""
