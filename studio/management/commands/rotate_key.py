from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from studio.actions.keys import Rotation, reencrypt_credentials
from studio.database.errors import explaining_database_errors, require_migrated
from studio.observability import processes
from studio.queries.access import System
from studio.secrets import key_file
from studio.secrets.encryption import key_fingerprint

COMMAND = System("command")


class Command(BaseCommand):
    help = "Encrypts every stored credential with a new secret key: GENUI_SECRET_KEY, or else one that it generates."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        with explaining_database_errors():
            require_migrated()
            file = settings.SECRET_KEY_FILE
            rotation, advice = _replace_generated_key(file) if file else _move_to_given_key()
        self.stdout.write(f"Credentials encrypted with the new key: {rotation.changed}. {advice}")
        if rotation.unreadable:
            names = ", ".join(map(str, rotation.unreadable))
            raise CommandError(f"Neither key reads these, which are left as they are: {names}.")


def _move_to_given_key() -> tuple[Rotation, str]:
    former_key = next(iter(settings.SECRET_KEY_FALLBACKS), settings.SECRET_KEY)
    if former_key == settings.SECRET_KEY:
        raise CommandError("Set GENUI_SECRET_KEY to the new key, and GENUI_FALLBACK_SECRET_KEY to the former one.")
    if process := processes.running().exclude(key=key_fingerprint()).first():
        raise CommandError(f"The {process.role} process {process} has another GENUI_SECRET_KEY. Restart it first.")
    rotation = reencrypt_credentials(COMMAND, key=settings.SECRET_KEY, former_key=former_key)
    return rotation, "" if rotation.unreadable else "Only earlier backups need GENUI_FALLBACK_SECRET_KEY now."


def _replace_generated_key(file: Path) -> tuple[Rotation, str]:
    if process := processes.running().first():
        raise CommandError(f"Stop the studio first: its {process.role} process {process} would keep the former key.")
    key, former_key = key_file.begin_replacing(file)
    rotation = reencrypt_credentials(COMMAND, key=key, former_key=former_key)
    return rotation, f"Earlier backups need the former key, which is now in {key_file.finish_replacing(file)}."
