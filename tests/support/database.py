"""Empties the database after a test that commits."""

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase

# Migrations fill these. Django's flush would empty them, and take longer than most tests to fill them again.
_KEPT_TABLES = {"django_content_type", "auth_permission"}


def _delete_rows(_test_case):
    """Foreign keys are checked at the commit, so any order will do. PostgreSQL's TRUNCATE would be much slower."""
    tables = set(connection.introspection.django_table_names(only_existing=True)) - _KEPT_TABLES
    with transaction.atomic(), connection.cursor() as cursor:
        for table in sorted(tables):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")


@pytest.fixture(autouse=True, scope="session")
def _quick_flush():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", _delete_rows)
        yield
