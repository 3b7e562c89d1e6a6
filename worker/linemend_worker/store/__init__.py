"""What lasts: the job records in a database, and the jobs' files."""
