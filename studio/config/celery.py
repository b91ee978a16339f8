import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studio.config.settings")
# Django's checks would make each worker import every page.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("studio")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
