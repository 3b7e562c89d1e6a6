"""What keeps the server running, and shows that it does."""
