"""Facts about characters, words and sentences. Nothing here knows of documents or models."""
