"""Documents whose true paragraphs are known, read from a folder and labelled line by line."""
