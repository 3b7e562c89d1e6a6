"""Plumbing that every part of the library uses. It knows nothing of documents."""
