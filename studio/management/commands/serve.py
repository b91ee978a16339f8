"""The `serve` command. It is the supervisor, so only `_prepare`, which runs in a web process, imports models."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from studio.launch import startup


class Command(BaseCommand):
    help = "Runs the studio: applies migrations, then starts and watches the web process and a worker."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="also register the bundled demo servers")
        parser.add_argument("--host", default=startup.LOOPBACK, help="IPv4 address to listen on (default: %(default)s)")
        parser.add_argument(
            "--port",
            type=startup.port_number,
            default=startup.DEFAULT_PORT,
            help="port to listen on; 0 takes a free one (default: %(default)s)",
        )
        parser.add_argument(
            "--web-processes", type=int, choices=range(1, 65), default=1, metavar="N", help="(default: %(default)s)"
        )
        parser.add_argument(
            "--workers",
            type=int,
            choices=range(65),
            default=1,
            metavar="N",
            help="0 if workers run elsewhere (default: %(default)s)",
        )

    def handle(self, *, demo: bool, host: str, port: int, web_processes: int, workers: int, **_: Any) -> None:
        prepare = partial(_prepare, demo=demo)
        with (
            startup.listen(host, port) as listener,
            startup.running(listener, prepare, web_processes=web_processes, workers=workers) as (supervisor, greeting),
        ):
            self.stdout.write(f"GenUI Studio is running, with its data in {settings.DATA_DIR}. Ctrl-C stops it.")
            self.stdout.write(greeting)
            self.stdout.flush()
            supervisor.run_forever()


def _prepare(*, demo: bool) -> Callable[[], str]:
    from studio.launch import preparation

    preparation.prepare_storage()
    preparation.warn_of_settings()
    if demo:
        from studio.demo.registration import install_demo

        install_demo()
    return preparation.greeting
