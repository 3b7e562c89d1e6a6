"""Reads a picture of a page into the terms of page analysis. It needs the `ocr` extra.

Pictures are arrays of grey levels, and lengths are in pixels until `recognising` turns them into points.
"""
