"""The build: threads become a topic map, elements and embeddings."""
