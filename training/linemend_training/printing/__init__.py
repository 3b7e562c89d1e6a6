"""Makes labelled documents with real programs: typesets corpus text as PDFs, and puts PDFs through converters."""
