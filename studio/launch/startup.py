"""The startup steps that `serve` and `wrap` share. Keep the imports light: the supervisor holds them for good."""

import argparse
import logging.config
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError

from studio.launch.messages import Preparation
from studio.launch.supervisor import Child, Supervisor

DEFAULT_PORT = 8000
LOOPBACK = "127.0.0.1"


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def listen(host: str, port: int) -> socket.socket:
    """Opens the socket that the web processes share. The supervisor holds it, so requests queue during a restart."""
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise CommandError(f"Cannot listen on {host}:{port}: {reason}. Choose another with --port.") from None


def studio_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return settings.PUBLIC_URL or f"http://{LOOPBACK if host == '0.0.0.0' else host}:{port}"  # noqa: S104


@contextmanager
def running(
    listener: socket.socket,
    preparation: Preparation,
    *,
    web_processes: int = 1,
    workers: int = 1,
    has_resting_worker: bool = False,
    expects_jobs: bool = True,
) -> Iterator[tuple[Supervisor, str]]:
    """Starts the processes, and yields the preparation's greeting once the studio is ready.

    A resting worker starts when a job waits, or at once if jobs are expected.
    """
    logging.config.dictConfig(settings.LOGGING)
    # Otherwise glibc gives each thread its own heap, whose free memory no other thread can use.
    environment = {"MALLOC_ARENA_MAX": "1", **os.environ, "GENUI_PUBLIC_URL": studio_url(listener)}
    if web_processes > 1:  # They share the port, so a session's next request may reach any.
        environment["GENUI_STATELESS"] = "true"
    daphne = ["studio.launch.web_process", "daphne", "--verbosity", "0"]
    daphne += ["--fd", str(listener.fileno()), "studio.config.asgi:application"]
    children = [
        Child("web process", daphne, environment, [listener.fileno()], drains=True) for _ in range(web_processes)
    ]
    children += [
        Child("worker", ["studio.jobs.worker_process"], environment, rests=has_resting_worker, is_wanted=expects_jobs)
        for _ in range(workers)
    ]
    with Supervisor(children, preparation) as supervisor:
        yield supervisor, supervisor.run_until_ready()
