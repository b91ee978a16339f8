"""The upstream that `wrap --config` takes from a client's configuration."""

import os
from dataclasses import replace
from pathlib import Path

from django.core.management.base import CommandError

from studio.upstream.client_config import Entry, InvalidConfigError, decode, read_config
from studio.upstream.target import StdioTarget, Target


def target_in(file: Path, name: str | None) -> Target:
    """The server of that name, or else the only one. Its placeholders are filled from the user's environment."""
    try:
        entry = _chosen(read_config(decode(file.expanduser().read_bytes())), name, file)
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
    except InvalidConfigError as error:
        raise CommandError(f"{file}: {error}") from None
    unset = [each.name for each in entry.placeholders if each.default is None and not os.environ.get(each.name)]
    if unset:
        raise CommandError(f"{entry.name} needs a value for {', '.join(unset)}. Set it as a variable, or in {file}.")
    target = entry.target(os.environ)
    return replace(target, directory=str(Path.cwd() / target.directory)) if isinstance(target, StdioTarget) else target


def _chosen(entries: list[Entry], name: str | None, file: Path) -> Entry:
    candidates = [entry for entry in entries if (entry.name == name if name else not entry.is_disabled)]
    if len(candidates) == 1:
        return candidates[0]
    if name and candidates:
        raise CommandError(f"{file} has {len(candidates)} different servers named {name}. Copy one to its own file.")
    raise CommandError(f"Choose a server of {file} with --server: {', '.join(entry.name for entry in entries)}.")
