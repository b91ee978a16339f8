"""Apart from the change of tables, since PostgreSQL does not take both in one transaction."""

from typing import Any

from django.db import migrations

from genui.spec import has_custom_code


def add_standings(apps: Any, schema_editor: Any) -> None:
    standing = apps.get_model("studio", "Standing")
    approved = set(apps.get_model("studio", "Review").objects.values_list("version", flat=True))
    versions = apps.get_model("studio", "Version").objects.filter(standing=None).values_list("pk", "spec")
    standing.objects.bulk_create(
        standing(version_id=pk, state="approved" if pk in approved else "open", holds_code=has_custom_code(spec))
        for pk, spec in versions.iterator()
    )


class Migration(migrations.Migration):
    dependencies = [("studio", "0002_reviews_and_teams")]

    operations = [migrations.RunPython(add_standings, migrations.RunPython.noop)]
