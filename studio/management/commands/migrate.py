from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from studio.database.creation import create_tables

_SPECIAL_RUNS = ("app_label", "plan", "check_unapplied", "fake", "prune")


class Command(migrate.Command):
    """Django's command, except that an empty database gets its tables in their final form at once."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not any(options[name] for name in _SPECIAL_RUNS) and not connection.introspection.table_names():
            create_tables()
        super().handle(*args, **options)
