"""From a document's paragraphs to suggestions. Nothing here knows a file format."""
