"""The build: threads become a topic map, synonyms and elements."""
