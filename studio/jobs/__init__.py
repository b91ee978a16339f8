"""Background work: Celery tasks, and the loops that web processes run."""
