"""Reading and writing Word documents. Nothing outside this package knows WordprocessingML."""
