"""`python -m studio.launch.worker_process celery ...` is Celery, as `serve` and `wrap` start it."""

import runpy
import sys

import django

from studio.launch.imports import collection_paused, preload, preload_catalog

if __name__ == "__main__":
    preload_catalog()
    with collection_paused():
        django.setup()
        preload("studio.jobs.tasks", "celery.bin.celery", "celery.apps.worker")
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
