"""The data folders that `wrap` keeps, one for each upstream, under wrap/ in the main data folder."""

import hashlib
import json
import re
from pathlib import Path

from studio.secrets.tokens import WRAP_SECRET_PREFIX
from studio.upstream.target import StdioTarget, Target

ENDPOINT = "local/default"
_SECRET_OF_A_WRAP = re.compile(rf"(?<=/mcp)/{WRAP_SECRET_PREFIX}[\w-]{{43}}$")


def folder_for(target: Target, root: Path) -> Path:
    """The upstream's folder. Its name ignores credentials, but `npm start` is another server in each directory."""
    if isinstance(target, StdioTarget):
        parts = [target.directory, target.command, *target.arguments]
    else:
        parts = [_SECRET_OF_A_WRAP.sub("", target.url)]
    return root / "wrap" / hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def settings_for(folder: Path) -> dict[str, str]:
    """The environment variables with which a process works on the folder."""
    return {
        "GENUI_DATA_DIR": str(folder),
        "GENUI_WRAPPED_ENDPOINT": ENDPOINT,
        # Empty rather than absent, so that .env cannot point this studio at another one's services.
        "GENUI_DATABASE_URL": "",
        "GENUI_REDIS_URL": "",
    }
