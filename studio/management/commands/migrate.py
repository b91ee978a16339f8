from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

_SPECIAL_RUNS = ("app_label", "plan", "check_unapplied", "fake", "prune")


class Command(migrate.Command):
    """Django's command, except that an empty database gets its tables in their final form at once.

    Replaying every migration gives the same tables, but takes several seconds of a studio's first start.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        if not any(options[name] for name in _SPECIAL_RUNS) and not connection.introspection.table_names():
            _create_tables()
        super().handle(*args, **options)


def _create_tables() -> None:
    loader, recorder = MigrationLoader(None), MigrationRecorder(connection)
    models: list[Any] = [recorder.Migration, *loader.project_state().apps.get_models()]
    with connection.schema_editor() as editor:  # One transaction, so an interrupted start leaves the database empty.
        for model in models:
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        call_command("createcachetable", verbosity=0)
        for app, name in loader.disk_migrations:
            recorder.record_applied(app, name)
