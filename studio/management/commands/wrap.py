"""The `wrap` command. It is the supervisor, so only `_prepare`, which runs in the web process, imports models."""

import asyncio
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from filelock import FileLock, Timeout

from studio.launch import startup
from studio.public_urls import wrapped_path
from studio.wrap import folders
from studio.wrap.options import Options, add_options, drain_stdin, url_from_stdin

# These variables carry input that cannot be read twice across the restart.
_PIPED_URL, _STYLE_GUIDE = "GENUI_WRAP_PIPED_URL", "GENUI_WRAP_STYLE_GUIDE"


class Command(BaseCommand):
    help = "Serves one MCP server, with a view for each tool, at a secret URL on this machine."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_options(parser)

    def handle(self, **given: Any) -> None:
        options = Options(**{field.name: given[field.name] for field in fields(Options)})
        if is_piped := options.upstream is None and options.upstream_url is None and options.config is None:
            if options.stdio or sys.stdin.isatty():
                raise CommandError("Name the upstream with --upstream, --upstream-url or --config.")
            options = replace(options, upstream_url=os.environ.pop(_PIPED_URL, "") or url_from_stdin())
        if not settings.WRAPPED_ENDPOINT:
            _restart_in_own_folder(options, {_PIPED_URL: options.upstream_url or ""} if is_piped else {})
        if is_piped:
            drain_stdin()
        try:
            lock = FileLock(settings.DATA_DIR / "wrap.lock").acquire(blocking=False)
        except Timeout:
            if options.stdio:  # Hosts start a `wrap` for each window, so each takes the next free folder.
                identity, _, number = settings.DATA_DIR.name.partition("-")
                _execute({"GENUI_DATA_DIR": str(settings.DATA_DIR.with_name(f"{identity}-{int(number or 1) + 1}"))})
            raise CommandError(
                f"Another wrap of {options.target().address} is running. Use its URL, or stop it."
            ) from None
        with lock:
            self._serve(options)

    def _serve(self, options: Options) -> None:
        prepare = partial(_prepare, options, os.environ.pop(_STYLE_GUIDE, ""))
        if options.stdio:  # The MCP client takes a second to import, which this process has to spare now.
            threading.Thread(target=import_module, args=["studio.wrap.stdio_bridge"], daemon=True).start()
        is_first_run = not settings.DATABASES["default"]["NAME"].exists()  # Then the URL may wait for designs.
        with (
            _listen(options.port) as listener,
            startup.running(listener, prepare, has_resting_worker=True, expects_jobs=is_first_run) as running,
        ):
            supervisor, greeting = running
            self.stderr.write(greeting, style_func=str)
            url = startup.studio_url(listener) + wrapped_path()
            if options.stdio:
                (bridge := threading.Thread(target=_bridge, args=[url], daemon=True)).start()
                supervisor.run_until(lambda: not bridge.is_alive())
            else:
                self.stdout.write(url)
                self.stdout.flush()
                supervisor.run_forever()


def _prepare(options: Options, style_guide: str) -> Callable[[], str]:
    from studio.launch.preparation import prepare_storage
    from studio.wrap.registration import Wrapped

    prepare_storage()
    return Wrapped(options, style_guide).greeting_once_ready


def _listen(port: int | None) -> socket.socket:
    """Opens the port. Piped, it reuses the last port if it can, since a downstream `wrap` keys its data by the URL."""
    if port is not None or sys.stdout.isatty() or settings.EXTERNAL_URL:
        return startup.listen(startup.LOOPBACK, startup.DEFAULT_PORT if port is None else port)
    last = settings.DATA_DIR / "wrap.port"
    with suppress(OSError, ValueError, CommandError):
        return startup.listen(startup.LOOPBACK, int(last.read_text()))
    listener = startup.listen(startup.LOOPBACK, 0)
    last.write_text(str(listener.getsockname()[1]))
    return listener


def _bridge(url: str) -> None:
    from studio.wrap.stdio_bridge import bridge

    asyncio.run(bridge(url))


def _restart_in_own_folder(options: Options, carried: dict[str, str]) -> NoReturn:
    """Restarts this process with the upstream's own data folder, since Django has already read its settings."""
    options.design_system_file()  # Validated first, so that an error leaves no folder behind.
    root = options.cache_dir.expanduser().absolute() if options.cache_dir else settings.DATA_DIR
    own_settings = folders.settings_for(folders.folder_for(options.target(), root)) | {
        "GENUI_WRAP_NO_SECRET": "true" if options.no_secret else "",
        "GENUI_PUBLIC_URL": "" if options.stdio else os.environ.get("GENUI_PUBLIC_URL", ""),
        _STYLE_GUIDE: options.style_guide(),
    }
    if settings.PUBLIC_URL and not (own_settings["GENUI_PUBLIC_URL"] or options.stdio):
        print("GENUI_PUBLIC_URL in .env is ignored. Set it in the environment before you expose this.", file=sys.stderr)
    _execute(own_settings | options.model_variables() | carried)


def _execute(variables: dict[str, str]) -> NoReturn:
    os.execve(sys.executable, [sys.executable, "-P", "-m", "studio", *sys.argv[1:]], os.environ | variables)  # noqa: S606
