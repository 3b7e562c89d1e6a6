"""Loads and runs the trained networks, whose files are in `weights`."""
