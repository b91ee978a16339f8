"""One cast for all tests: the team Acme with a member of each role, an operator, and an outsider from Rival."""

import json
from types import SimpleNamespace

import pytest
from channels.layers import channel_layers

from studio.actions import acceptance, reviews
from studio.actions.generations import request_generation
from studio.actions.servers import add_server
from studio.actions.teams import create_team
from studio.actions.versions import save_edit
from studio.models import Acceptance, Job, Membership, Role, Sample, Tool, User, Version
from studio.queries.access import System
from studio.queries.authoring import refinement_of
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget
from tests.support.jobs import work
from tests.support.model import ScriptedModel
from tests.support.specs import titled
from tests.support.upstreams import ScriptedUpstream, text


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
    """The memberships are written directly, since `set_role` would cost each test a tenth of its time."""
    cast = {role.name.lower(): User.objects.create_user(role.name.lower()) for role in Role}
    outsider = User.objects.create_user("outsider")
    memberships = [Membership(team=team, user=cast[role.name.lower()], role=role) for role in Role]
    rival = create_team(System("test"), "Rival")
    Membership.objects.bulk_create([*memberships, Membership(team=rival, user=outsider, role=Role.OWNER)])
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
    """Saves a new version of a tool, as its editor would, and lets its checks run."""

    def edit(tool, title, /, **root):
        tool.refresh_from_db()
        spec = titled(title, **root)
        version = save_edit(people.editor, tool, spec, parent=tool.latest, seen_latest_id=tool.latest_id)
        work(Job.Kind.CHECK)
        return Version.objects.get(pk=version.pk)

    return edit


@pytest.fixture
def approve(people):
    def approve(version):
        seen = Tool.objects.get(pk=version.tool_id).approved_id
        reviews.approve(people.reviewer, version, digest=version.digest, seen_approved_id=seen)
        return version

    return approve


@pytest.fixture
def accept(people):
    """Accepts a server's new and changed tools, as its reviewer would."""

    def accept(server):
        seen = {tool.uid: tool.digest for tool in server.tools.all()}
        acceptance.decide(people.reviewer, server, Acceptance.ACCEPTED, tools=seen)

    return accept


@pytest.fixture
def model(settings):
    with ScriptedModel() as scripted:
        for name, value in scripted.settings.items():
            setattr(settings, name, value)
        yield scripted


@pytest.fixture
def with_browser(settings, chromium):
    """Checks run in Chromium, which other tests do without."""
    settings.BROWSER = chromium


@pytest.fixture
def sample(db):
    """Saves a sample without the design that would follow it."""

    def sample(tool, data):
        return Sample.objects.create(tool=tool, name="Sample", arguments={}, result=text(json.dumps(data)))

    return sample


@pytest.fixture
def ask(people, model):
    """Asks for a change to a tool's latest version, as its editor would. No worker has taken the job yet."""

    def ask(tool, instruction="Make it calmer", user=None, **options):
        tool.refresh_from_db()
        return request_generation(user or people.editor, tool, refinement_of(tool.latest, instruction), **options)

    return ask


@pytest.fixture
def refine(ask, model):
    """The ended job of a request that the model answers with these replies."""

    def refine(tool, *replies, **options):
        model.will_answer(*replies)
        job = ask(tool, **options)
        work()
        tool.refresh_from_db()
        return Job.objects.get(pk=job.pk)

    return refine
