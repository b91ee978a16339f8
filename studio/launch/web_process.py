"""`python -m studio.launch.web_process READY_FD daphne ...` is Daphne, as `serve` and `wrap` start it.

It imports the application while the supervisor prepares the database, and serves once the pipe READY_FD has closed.
"""

import os
import runpy
import sys

from studio.launch.imports import preload, preload_catalog

if __name__ == "__main__":
    preload_catalog()
    preload("daphne.server", "studio.config.asgi", "studio.config.urls")
    os.read(int(sys.argv[1]), 1)
    del sys.argv[:2]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
