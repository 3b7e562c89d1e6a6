"""What runs inside a job process. It imports only the library, so that such a process starts quickly."""
