"""Checks a repaired part before anyone sees it. Nothing here shares code with the writer."""
