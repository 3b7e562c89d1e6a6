"""Writes a new, flowing document from one that cannot be edited in place."""
