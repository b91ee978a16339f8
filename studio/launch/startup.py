"""The startup steps that `serve` and `wrap` share. Keep the imports light, since they delay the web process."""

import argparse
import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException

from django.conf import settings
from django.core import checks
from django.core.management import CommandError, call_command

from studio.launch.supervisor import Child, Supervisor

logger = logging.getLogger(__name__)

DEFAULT_PORT = 8000
LOOPBACK = "127.0.0.1"
MAX_FAILED_STARTS = 3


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


def local_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return f"{LOOPBACK if host == '0.0.0.0' else host}:{port}"  # noqa: S104


def studio_url(listener: socket.socket) -> str:
    return settings.PUBLIC_URL or f"http://{local_address(listener)}"


def prepare_storage() -> None:
    """Checks that Redis and the database answer, and applies migrations."""
    from studio.database.errors import explaining_database_errors

    if settings.REDIS_URL:
        from redis import Redis, RedisError

        try:
            with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5) as redis:
                redis.ping()
        except (RedisError, ValueError) as error:
            raise CommandError(f"Redis cannot be reached: {str(error).rstrip('.')}. Check GENUI_REDIS_URL.") from None
    with explaining_database_errors():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def warn_of_settings() -> None:
    """Logs the studio's own system checks. Django's other checks would import every page."""
    for warning in checks.run_checks(tags=["studio"], include_deployment_checks=False, databases=["default"]):
        logger.warning("%s %s", warning.msg, warning.hint)


def greeting(listener: socket.socket) -> str:
    from studio.actions.setup import issue_setup_token

    url = studio_url(listener)
    if token := issue_setup_token():
        # Not `reverse`, which would load every page, and the MCP client, into the supervisor.
        return f"Open this one-time link to create your account and team:\n\n    {url}/setup/{token}/\n"
    return f"The studio is at {url}/"


@contextmanager
def running(listener: socket.socket, *, web_processes: int = 1, workers: int = 1) -> Iterator[Supervisor]:
    """Starts the processes, and yields once the studio answers."""
    with starting(listener, web_processes=web_processes, workers=workers) as release:
        yield release()


@contextmanager
def starting(
    listener: socket.socket, *, web_processes: int = 1, workers: int = 1
) -> Iterator[Callable[[], Supervisor]]:
    """Starts the web processes' imports. The yielded function lets them serve, and returns once the studio answers."""
    # Otherwise glibc gives each thread its own heap, whose free memory no other thread can use.
    environment = {"MALLOC_ARENA_MAX": "1", **os.environ, "GENUI_PUBLIC_URL": studio_url(listener)}
    if web_processes > 1:  # They share the port, so a session's next request may reach any.
        environment["GENUI_STATELESS"] = "true"
    ready_read, ready_write = os.pipe()
    daphne = ["studio.launch.web_process", str(ready_read), "daphne", "--verbosity", "0"]
    daphne += ["--fd", str(listener.fileno()), "studio.config.asgi:application"]
    celery = ["studio.launch.worker_process", "celery", "--quiet", "--app", "studio.config.celery", "worker"]
    celery += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    webs = [
        Child("web process", daphne, environment, [listener.fileno(), ready_read], drains=True)
        for _ in range(web_processes)
    ]
    children = webs + [Child("worker", celery, environment) for _ in range(workers)]

    def has_started() -> bool:
        if failing := next((child for child in children if child.crashes >= MAX_FAILED_STARTS), None):
            raise CommandError(f"The {failing.name} does not start. Its errors are above.")
        return _answers(local_address(listener))

    def release() -> Supervisor:
        os.close(ready_write)
        supervisor.run_until(has_started)
        return supervisor

    with Supervisor(children) as supervisor:
        for web in webs:
            web.keep_alive()
        yield release


def _answers(address: str) -> bool:
    with closing(HTTPConnection(address, timeout=1)) as http:
        try:
            http.request("GET", "/healthz", headers={"Host": LOOPBACK})
            return http.getresponse().status == 200
        except (OSError, HTTPException):
            return False
