import logging
from importlib import import_module

from django.apps import AppConfig


class StudioConfig(AppConfig):
    name = "studio"
    verbose_name = "GenUI Studio"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # Actions enqueue by task name, through whichever Celery app is the default.
        import_module("studio.config.celery")
        import_module("studio.config.checks")
        logging.captureWarnings(capture=True)
