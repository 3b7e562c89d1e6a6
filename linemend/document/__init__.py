"""What every stage shares: blocks, lines, edits and suggestions."""
