"""One stack for all these tests. Each test has teams of its own, and leaves the stack whole."""

import re
import uuid
from contextlib import ExitStack

import pytest

from tests.support.product import Visitor
from tests.support.stack import running_stack
from tests.support.tenant import Tenant


@pytest.fixture(scope="package")
def shared_stack(tmp_path_factory):
    with running_stack(tmp_path_factory.mktemp("stack"), BROWSER="none", JOB_LEASE_SECONDS=6) as stack:
        yield stack


@pytest.fixture
def stack(shared_stack):
    shared_stack.wait_until_whole()
    return shared_stack


@pytest.fixture(scope="package")
def operator(shared_stack):
    with Visitor(shared_stack) as visitor:
        visitor.set_up(re.search(r"http\S+/setup/\S+", shared_stack.migrate.output)[0])
        visitor.follow_redirects = False
        yield visitor


@pytest.fixture
def new_team(stack, operator):
    with ExitStack() as teams:
        yield lambda **options: teams.enter_context(Tenant(stack, operator, f"team{uuid.uuid4().hex[:8]}", **options))


@pytest.fixture
def team(new_team):
    return new_team()
