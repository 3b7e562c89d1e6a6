"""Markdown, in which only running text is mended."""
