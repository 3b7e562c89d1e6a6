"""How a job gets from the queue to a job process: Celery's broker, task and workers."""
