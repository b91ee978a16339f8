"""The tables as of a given set of migrations, which may be older than this release's."""

from collections.abc import Collection

from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from studio.database.state import Migration, known_migrations


def last_of_each_app(migrations: Collection[Migration]) -> list[Migration]:
    graph = MigrationLoader(None).graph
    ours = [migration for migration in migrations if migration in graph.nodes]

    def is_last(migration: Migration) -> bool:
        return not any(
            child.key in ours and child.key[0] == migration[0] for child in graph.node_map[migration].children
        )

    return sorted(filter(is_last, ours))


def require_known(migrations: Collection[Migration], whose: str) -> None:
    if unknown := sorted(set(migrations) - known_migrations()):
        raise CommandError(f"{whose} is of a later release, with the migration {'.'.join(unknown[0])}. Use that one.")


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """Every model that has a table after these migrations, by its label."""
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    models = (model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy)
    return dict(sorted((model._meta.label_lower, model) for model in models))
