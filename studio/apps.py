import logging
from importlib import import_module

import django_stubs_ext
from django.apps import AppConfig

# Not in the settings, since it imports much of Django, which a supervisor does without.
django_stubs_ext.monkeypatch()


class StudioConfig(AppConfig):
    name = "studio"
    verbose_name = "GenUI Studio"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # Actions enqueue by task name, through whichever Celery app is the default.
        import_module("studio.config.celery")
        import_module("studio.config.checks")
        logging.captureWarnings(capture=True)
