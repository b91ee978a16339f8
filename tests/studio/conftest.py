"""One cast for all tests: the team Acme with a member of each role, an operator, and an outsider from Rival."""

from types import SimpleNamespace

import pytest
from channels.layers import channel_layers

from studio.actions import reviews
from studio.actions.servers import add_server
from studio.actions.teams import create_team, set_role
from studio.actions.versions import save_edit
from studio.models import Role, Tool, User
from studio.queries.access import System
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget
from tests.support.specs import titled
from tests.support.upstreams import ScriptedUpstream


@pytest.fixture(autouse=True)
def _fresh_channel_layer():
    """A layer belongs to the event loop that first used it."""
    channel_layers.backends.clear()


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def team(db):
    return create_team(System("test"), "Acme")


@pytest.fixture
def people(team):
    cast = {role.name.lower(): User.objects.create_user(role.name.lower()) for role in Role}
    for role in Role:
        set_role(System("test"), team, cast[role.name.lower()], role)
    outsider = User.objects.create_user("outsider")
    set_role(System("test"), create_team(System("test"), "Rival"), outsider, Role.OWNER)
    return SimpleNamespace(**cast, outsider=outsider, operator=User.objects.create_superuser("operator"))


@pytest.fixture
def upstream():
    with ScriptedUpstream() as scripted:
        yield scripted


@pytest.fixture
def register(team):
    def register(upstream, name="Shop", team=team):
        return add_server(System("test"), team, name, HttpTarget("http", upstream.url), Listing(upstream.tools))

    return register


@pytest.fixture
def server(register, upstream):
    return register(upstream)


@pytest.fixture
def tool(server):
    return server.tools.get()


@pytest.fixture
def edit(people):
    """Saves a new version of a tool, as its editor would."""

    def edit(tool, title, /, **root):
        tool.refresh_from_db()
        return save_edit(people.editor, tool, titled(title, **root), parent=tool.latest, seen_latest_id=tool.latest_id)

    return edit


@pytest.fixture
def approve(people):
    def approve(version):
        seen = Tool.objects.get(pk=version.tool_id).approved_id
        reviews.approve(people.reviewer, version, digest=version.digest, seen_approved_id=seen)
        return version

    return approve
