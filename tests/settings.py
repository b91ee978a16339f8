"""The product's settings on a scratch data folder, whatever this shell or `.env` holds."""

import atexit
import os
import shutil
import tempfile
from dataclasses import fields

from studio.config.environment import Environment

_folder = tempfile.mkdtemp(prefix="genui-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ.update({f"GENUI_{field.name.upper()}": "" for field in fields(Environment)})
os.environ.update(
    GENUI_DATA_DIR=_folder, GENUI_DATABASE_URL=os.environ.get("GENUI_TEST_DATABASE_URL", ""), GENUI_BROWSER="none"
)
os.environ["GENUI_UNSANDBOXED_CODE"] = "1"  # The tests' own code is trusted, and CI runs as root.

from studio.config.settings import *  # noqa: E402, F403
from studio.config.settings import DATABASES, MIDDLEWARE  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since tests write from several threads, which an in-memory database refuses.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
# Each test client would scan the static files, and start an event loop for each request. The journeys serve the files.
MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
