from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from studio.actions.setup import issue_setup_token
from studio.management import launch
from studio.management.storage import warn_of_settings


class Command(BaseCommand):
    help = "Does what `serve` does before it starts processes: checks, migrations and the one-time link."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        launch.prepare_storage()
        warn_of_settings()
        self.stdout.write("The database is ready.")
        if token := issue_setup_token():
            origin = settings.PUBLIC_URL or f"http://{launch.LOOPBACK}:{launch.DEFAULT_PORT}"
            self.stdout.write(
                f"Open this one-time link to create your account and team:\n\n    {origin}/setup/{token}/"
            )
