"""The data folders that `wrap` keeps, one for each upstream, under wrap/ in the main data folder."""

import hashlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from django.core.management import CommandError

from studio.secrets.tokens import WRAP_SECRET_PREFIX
from studio.upstream.target import StdioTarget, Target

ENDPOINT = "local/default"
_FOLDER_NAME = re.compile(r"[0-9a-f]{16}(-\d+)?")
_SECRET_OF_A_WRAP = re.compile(rf"(?<=/mcp)/{WRAP_SECRET_PREFIX}[\w-]{{43}}$")


def folder_for(target: Target, root: Path) -> Path:
    """The upstream's folder. Its name ignores credentials, but `npm start` is another server in each directory."""
    if isinstance(target, StdioTarget):
        parts = [target.directory, target.command, *target.arguments]
    else:
        parts = [_SECRET_OF_A_WRAP.sub("", target.url)]
    return folder_named(hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16], root)


def folder_named(name: str, root: Path) -> Path:
    if not _FOLDER_NAME.fullmatch(name):
        raise CommandError(f"{name!r} is not the name of a folder of wrap.")
    return root / "wrap" / name


def folders_in(root: Path) -> list[Path]:
    """The folders that hold a database."""
    found = (database.parent for database in root.glob("wrap/*/studio.sqlite3") if database.stat().st_size)
    return sorted(folder for folder in found if _FOLDER_NAME.fullmatch(folder.name))


def settings_for(folder: Path) -> dict[str, str]:
    """The environment variables with which a process works on the folder."""
    return {
        "GENUI_DATA_DIR": str(folder),
        "GENUI_WRAPPED_ENDPOINT": ENDPOINT,
        # Empty rather than absent, so that .env cannot point this studio at another one's services.
        "GENUI_DATABASE_URL": "",
        "GENUI_REDIS_URL": "",
    }


def run_in(folder: Path, *arguments: str) -> bool:
    """Runs a `genui-studio` command on the folder, and returns whether it succeeded. It reports for itself."""
    command = [sys.executable, "-P", "-m", "studio", *arguments]
    return subprocess.run(command, env=os.environ | settings_for(folder), check=False).returncode == 0
