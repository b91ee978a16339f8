import pytest
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection

pytestmark = [pytest.mark.database_engine, pytest.mark.slow]


def schema():
    """Each table's columns, constraints, indexes and number of rows. Only the constraints' names are left out."""

    def describe(table):
        columns = connection.introspection.get_table_description(cursor, table)
        constraints = connection.introspection.get_constraints(cursor, table).values()
        cursor.execute(f"SELECT count(*) FROM {connection.ops.quote_name(table)}")
        return cursor.fetchone(), sorted(columns), sorted(str(sorted(each.items())) for each in constraints)

    with connection.cursor() as cursor:
        return {table: describe(table) for table in connection.introspection.table_names()}


def drop_every_table():
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


@pytest.mark.django_db(transaction=True)
def test_a_new_database_is_as_if_every_migration_had_run():
    drop_every_table()
    call_command(migrate.Command(), verbosity=0)
    replayed = schema()
    drop_every_table()
    call_command("migrate", verbosity=0)
    assert schema() == replayed
