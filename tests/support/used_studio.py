"""A studio with a row in every table, and every component in some version. Backups and releases are tested on it."""

import json
from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from genui.spec import tools_named
from genui.spec.examples import EXAMPLES
from studio.actions import cache, connections, curation, endpoints, packs, reviews, threads
from studio.actions.apps import create_app
from studio.actions.generations import request_generation
from studio.actions.invitations import invite
from studio.actions.llm import set_model
from studio.actions.samples import save_sample
from studio.actions.servers import add_server
from studio.actions.setup import create_first_operator, issue_setup_token
from studio.actions.teams import remove_member, set_role
from studio.actions.versions import save_edit
from studio.actions.webhooks import set_webhook
from studio.models import Role, Turn, User, Version
from studio.queries.authoring import refinement_of
from studio.secrets.tokens import token_digest
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget
from tests.support import answers
from tests.support.jobs import work
from tests.support.model import ScriptedModel
from tests.support.packs import LISBON, MAP_VIEW, MAPS_TEXT
from tests.support.product import PASSWORD
from tests.support.specs import titled
from tests.support.upstreams import text, tool

SECRET_KEY = "The key of the release fixtures, which is no secret at all"
TOKEN = "the-token-of-the-release-fixtures"
UPSTREAM = HttpTarget("http", "https://shop.invalid/mcp", {"Authorization": "Bearer for-the-shop"})
APPROVED_TITLE = "Approved orders"
# Rows that last for seconds, and the link that the first operator uses up.
_MAY_BE_EMPTY = {"event", "queuedmessage", "process", "setuplink", "submission"}
_ORDERS = [{"number": f"A-{number}", "city": "Lisbon", "total": 9007199254740993 + number} for number in range(3)]


def fill():
    ada = create_first_operator(issue_setup_token(), "ada", PASSWORD, "Acme")
    team = ada.memberships.get().team
    set_role(ada, team, bo := User.objects.create_user("bo"), Role.REVIEWER)
    remove_member(ada, set_role(ada, team, User.objects.create_user("di"), Role.CALLER))
    invite(ada, team, "Cy", Role.VIEWER)
    called = sorted({name for example in EXAMPLES for name in tools_named(example.spec)})
    declared = {each.name: each.definition for example in EXAMPLES for each in example.tools}
    names = ("orders", "gallery", "locate", *called)
    listing = Listing([declared.get(name) or tool(name, inputSchema={"type": "object"}) for name in names])
    server = add_server(ada, team, "Shop", UPSTREAM, listing)
    orders, gallery, locate, *_ = server.tools.all()

    save_sample(ada, orders, "Three", {}, text(json.dumps(_ORDERS)))
    work()
    approved = _refined(ada, orders, APPROVED_TITLE)
    reviews.approve(bo, approved, digest=approved.digest, seen_approved_id=None)
    approved.screenshots.create(name="light", png=b"\x89PNG\r\n\x1a\n\x00\xff")
    rejected = _edited(ada, orders, titled("Überblick 注文"))
    reviews.reject(bo, rejected, digest=rejected.digest, comment="Too plain")
    for start in range(0, len(EXAMPLES), 6):
        roots = [example.spec["root"] for example in EXAMPLES[start : start + 6]]
        state = {name: value for example in EXAMPLES[start : start + 6] for name, value in example.state.items()}
        _edited(ada, gallery, titled("Gallery", type="stack", children=roots) | ({"state": state} if state else {}))
    pack = packs.upload_pack(ada, team, MAPS_TEXT)
    packs.approve_pack(bo, pack, digest=pack.digest, seen_state=pack.state, seen_approved_id=None)
    save_sample(ada, locate, "Lisbon", {}, text(json.dumps(LISBON)))
    _edited(ada, locate, titled("Where", **MAP_VIEW))
    desk = create_app(ada, team, "desk", "The desk.")
    _edited(ada, desk, titled("Desk", type="button", label="Find", tool="shop/locate"))

    _use(ada, team.endpoints.get(), server)
    save_edit(ada, orders, titled("Still to be checked"), parent=rejected, seen_latest_id=orders.latest_id)
    cache.store(orders, approved.digest, approved.spec)
    set_webhook(ada, team, "https://hooks.invalid/path")
    empty = {each._meta.model_name for each in apps.get_app_config("studio").get_models() if not each.objects.exists()}
    assert empty <= _MAY_BE_EMPTY, f"add a row here for {empty - _MAY_BE_EMPTY}"


def _refined(author, tool, title):
    with ScriptedModel() as model:
        set_model(author, tool.server.team, model.config())
        model.will_answer(answers.retitle(title))
        tool.refresh_from_db()
        job = request_generation(author, tool, refinement_of(tool.latest, "Give it a title"))
        work()
    job.refresh_from_db()
    assert job.version, job.error
    return job.version


def _edited(author, tool, spec):
    tool.refresh_from_db()
    version = save_edit(author, tool, spec, parent=tool.latest, seen_latest_id=tool.latest_id)
    work()
    return Version.objects.get(pk=version.pk)


def _use(person, endpoint, server):
    endpoints.create_token(person, endpoint, "Laptop")
    endpoint.tokens.update(digest=token_digest(TOKEN))
    curation.share_servers(person, endpoint, [server])
    endpoint.calls.create(tool="orders", caller="Token Laptop", outcome="ok", milliseconds=7, called_at=timezone.now())
    endpoint.retired_tools.create(uid="0b7e3f0e-8a3c-4d0f-9d53-1f0c6a1de001", name="gone")
    server.accounts.create(name="team", connected_by=person, connected_at=timezone.now() - timedelta(days=1))
    connections.swap_secret(server.pk, "tokens", "team", None, "A token", None)
    said = [{"id": "m1", "role": "user", "content": "Hello"}, {"id": "m2", "role": "assistant", "content": "Hi"}]
    turn = threads.begin_turn(person, endpoint, "first", key="t1", parent_key="", title="Hello", messages=said[:1])
    threads.end_turn(turn, said, Turn.Status.DONE, {"type": "RUN_FINISHED", "threadId": "first", "runId": "r1"})
    turn.reruns.create(call_id="c1", arguments={}, result=text("Again"), text="Again", started_at=timezone.now())
    threads.allow_tools(person, turn.thread, ["orders"])
