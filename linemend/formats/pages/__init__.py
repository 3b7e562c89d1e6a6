"""Page analysis: from text that is placed on pages to flows of lines, tables and figures in reading order."""
