import pytest


@pytest.fixture
def as_operator(client, people):
    client.force_login(people.operator)
    return client


@pytest.fixture
def visit(client, people):
    """The test's client, signed in with one of the cast's roles."""

    def visit(role):
        client.force_login(getattr(people, role))
        return client

    return visit
