import os
import warnings

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studio.config.settings")
# Django's checks would make each worker import every page.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
# Celery objects to root in seven lines, which recommend an option that `serve` and `wrap` do not have.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

app = Celery("studio")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
