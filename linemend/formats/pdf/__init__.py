"""Reading a PDF as printed lines, and writing the mended text as a flowing document."""
