"""A real PostgreSQL and a real Redis, each on a free loopback port with a scratch folder.

As a program, it runs its arguments with GENUI_TEST_DATABASE_URL set to such a PostgreSQL.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support import needs
from tests.support.loopback import free_port, is_listening
from tests.support.waiting import wait_until

_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Service:
    """A server that a test may stop and start again, on the same port."""

    def __init__(self, url, command, is_ready, **options):
        self.url = url
        self._command, self._is_ready, self._options = command, is_ready, options

    def start(self):
        self._process = subprocess.Popen(self._command, **self._options)
        wait_until(self._is_ready, self.url)

    def stop(self, how=signal.SIGINT):  # On SIGTERM, PostgreSQL would wait for every client to leave.
        self._process.send_signal(how)
        self._process.wait()

    @contextmanager
    def stopped(self, how=signal.SIGINT):
        self.stop(how)
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def running(self):
        try:
            self.start()
            yield self
        finally:
            self.stop()


@contextmanager
def postgresql_service():
    debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    binaries = Path(needs.program("initdb", also_in=debian_folders)).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="genui-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)
        options = {"user": user, "cwd": folder, **_QUIET}
        setup = ["--username", "genui", "--auth", "trust", "--encoding", "UTF8", "--no-sync"]
        subprocess.run([binaries / "initdb", "--pgdata", folder, *setup], check=True, **options)
        address = ["-h", "127.0.0.1", "-p", str(port)]
        with Service(
            f"postgres://genui@127.0.0.1:{port}/postgres",
            [binaries / "postgres", "-D", folder, "-k", folder, "-F", *address],
            lambda: subprocess.run([binaries / "pg_isready", *address], **options).returncode == 0,
            **options,
        ).running() as service:
            yield service


def redis_service():
    """It saves nothing, so a restart loses all that it held."""
    port = free_port()
    command = [needs.program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    return Service(f"redis://127.0.0.1:{port}/0", command, lambda: is_listening(port), **_QUIET).running()


@contextmanager
def postgresql():
    with postgresql_service() as service:
        yield service.url


@contextmanager
def redis():
    with redis_service() as service:
        yield service.url


if __name__ == "__main__":
    with postgresql() as url:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"GENUI_TEST_DATABASE_URL": url}))
