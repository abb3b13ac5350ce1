"""The related study."""
