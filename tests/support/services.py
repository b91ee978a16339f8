"""A real PostgreSQL and a real Redis, each on a free loopback port with a scratch folder."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support import needs
from tests.support.loopback import free_port
from tests.support.upstreams import child_process
from tests.support.waiting import wait_until


@contextmanager
def postgresql():
    debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    binaries = Path(needs.program("initdb", also_in=debian_folders)).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="genui-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)
        quiet = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        setup = ["--username", "genui", "--auth", "trust", "--encoding", "UTF8", "--no-sync"]
        subprocess.run([binaries / "initdb", "--pgdata", folder, *setup], check=True, **quiet)
        address = ["-h", "127.0.0.1", "-p", str(port)]
        with child_process([binaries / "postgres", "-D", folder, "-k", folder, "-F", *address], **quiet) as server:
            try:
                is_ready = [binaries / "pg_isready", *address]
                wait_until(lambda: subprocess.run(is_ready, **quiet).returncode == 0, "PostgreSQL")
                yield f"postgres://genui@127.0.0.1:{port}/postgres"
            finally:
                server.send_signal(signal.SIGINT)  # SIGTERM would wait for every client to leave.


@contextmanager
def redis():
    port = free_port()
    command = [needs.program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with child_process(command, stdout=subprocess.DEVNULL):
        wait_until(lambda: _accepts(port), "Redis")
        yield f"redis://127.0.0.1:{port}/0"


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
