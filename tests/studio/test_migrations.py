import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from studio.models import Version


@pytest.mark.django_db(transaction=True)
def test_versions_from_before_standings_keep_their_approval(tool, edit, approve):
    approve(edit(tool, "Approved"))
    edit(tool, "Draft")
    try:
        call_command("migrate", "studio", "0001", verbosity=0)
        assert ("studio", "0002_reviews_and_teams") not in MigrationLoader(connection).applied_migrations
    finally:
        call_command("migrate", verbosity=0)
    assert list(Version.objects.values_list("number", "standing__state")) == [(2, "open"), (1, "approved")]
