"""A PDF preview of a repaired document."""
