"""Job processes: documents are opened in these, so that a crash, a hang or a runaway allocation fails only one job."""
