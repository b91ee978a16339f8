"""The product's settings on a scratch data folder, whatever this shell or `.env` holds."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="genui-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
_unset = [
    "PUBLIC_URL",
    "REDIS_URL",
    "ALLOWED_NETWORKS",
    "JOB_LEASE_SECONDS",
    "LLM_BASE_URL",
    "LLM_MODEL",
    "LLM_API_KEY",
]
os.environ.update({f"GENUI_{name}": "" for name in _unset})
os.environ.update(GENUI_DATA_DIR=_folder, GENUI_DATABASE_URL=os.environ.get("GENUI_TEST_DATABASE_URL", ""))

from studio.config.settings import *  # noqa: E402, F403
from studio.config.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since tests write from several threads, which an in-memory database refuses.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
