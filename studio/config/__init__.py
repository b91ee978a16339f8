"""Settings, URLs, ASGI and Celery: wiring only."""
