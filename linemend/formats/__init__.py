"""From bytes to a document's paragraphs, and back with edits applied. Nothing here decides what to edit."""
