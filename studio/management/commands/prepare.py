from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from studio.actions.setup import issue_setup_token
from studio.launch import preparation, startup


class Command(BaseCommand):
    help = "Does what `serve` does before it starts processes: checks, migrations and the one-time link."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        preparation.prepare_storage()
        preparation.warn_of_settings()
        self.stdout.write("The database is ready.")
        if token := issue_setup_token():
            origin = settings.PUBLIC_URL or f"http://{startup.LOOPBACK}:{startup.DEFAULT_PORT}"
            self.stdout.write(
                f"Open this one-time link to create your account and team:\n\n    {origin}/setup/{token}/"
            )
