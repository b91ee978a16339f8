"""Programs that some tests need. Without one a test is skipped, except in CI, where it fails."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def program(*names, also_in=()):
    path = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return missing(f"needs {names[0]}, which is not on PATH")


def chromium():
    """The headless shell comes first, since a page costs it half of what it costs the whole browser."""
    return program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def compose():
    if shutil.which("docker") and not subprocess.run(["docker", "compose", "version"], capture_output=True).returncode:
        return ["docker", "compose"]
    return [program("docker-compose")]


def node_module(path):
    program("node")
    file = ROOT / "node_modules" / path
    if not file.exists():
        missing(f"needs node_modules/{path}: run npm ci")
    return file


def peer(path):
    if not (file := ROOT / ".peers" / path).exists():
        missing(f"needs .peers/{path}: run scripts/fetch-peers")
    return file


def node_22():
    is_new = int(subprocess.check_output([program("node"), "-p", "parseInt(process.versions.node)"])) >= 22
    return program("node") if is_new else peer("node/bin/node")
