"""A job's way through the server: its upload, the wait for it, and its results."""
