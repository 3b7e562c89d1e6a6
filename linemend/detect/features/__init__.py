"""The features of each break. Training and repairing share this one implementation."""
