"""Builds the tables of an empty database at once. Replaying the migrations gives the same tables, but takes seconds."""

from typing import Any

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from studio.database.state import Migration


def create_tables(last_migrations: list[Migration] | None = None) -> None:
    """Creates the tables as they are after these migrations, or after all, and records the migrations as applied."""
    loader, recorder = MigrationLoader(None), MigrationRecorder(connection)
    targets = last_migrations or loader.graph.leaf_nodes()
    applied = {key for target in targets for key in loader.graph.forwards_plan(target)}
    applied |= {replaced for key in applied for replaced in loader.disk_migrations[key].replaces}
    models: list[Any] = [recorder.Migration, *loader.project_state(targets).apps.get_models()]
    with connection.schema_editor() as editor:  # One transaction, so an interrupted start leaves the database empty.
        for model in models:
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        call_command("createcachetable", verbosity=0)
        for app, name in sorted(applied):
            recorder.record_applied(app, name)
