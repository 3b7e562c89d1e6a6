"""Reads a Word document by its positions, into pages that are then analysed as a PDF's are."""
