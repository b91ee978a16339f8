import json

import pytest
from django.core.exceptions import PermissionDenied

from genui.author import Prompts, generation_key
from genui.spec import SpecError
from studio.actions import packs
from studio.actions.discovery import record_listing
from studio.actions.errors import RefusedError
from studio.actions.servers import remove_server
from studio.actions.versions import request_check
from studio.models import Job, Pack, Team
from studio.queries.authoring import TeamContext, refinement_of
from studio.queries.llm import model_of
from studio.queries.packs import approved_in, approved_packs
from studio.queries.versions import servable
from studio.upstream.listing import Listing
from tests.support.jobs import work
from tests.support.packs import LISBON, MAP_VIEW, MAPS, maps_with

REVISED = maps_with(description="A pin.")


@pytest.fixture
def upload(people, team):
    return lambda manifest=MAPS, user=None: packs.upload_pack(user or people.editor, team, json.dumps(manifest))


@pytest.fixture
def accept(people):
    def accept(pack, user=None):
        pack.refresh_from_db()
        current = approved_in(pack.team, pack.namespace)
        seen = {"digest": pack.digest, "seen_state": pack.state, "seen_approved_id": current and current.pk}
        packs.approve_pack(user or people.reviewer, pack, **seen)
        return pack

    return accept


@pytest.fixture
def publish(upstream):
    def publish(server, *manifests):
        texts = {f"pack://{number}": json.dumps(each) for number, each in enumerate(manifests)}
        record_listing(server, Listing(upstream.tools, manifests=texts))
        return server.packs.first()

    return publish


def states(team):
    return list(team.packs.order_by("pk").values_list("state", flat=True))


def test_a_pack_and_each_change_to_it_take_effect_only_after_review(team, people, upload, accept, monkeypatch):
    announced = []
    monkeypatch.setattr("studio.messaging.events.endpoints_changed", announced.append)
    first = upload()
    assert approved_packs(team) == {}
    with pytest.raises(PermissionDenied):
        accept(first, people.editor)
    accept(first)
    second = upload(REVISED)
    assert approved_packs(team)["maps:MapView"].description == "One place, as a marker on a map."
    assert (announced, approved_packs(Team.objects.get(slug="rival"))) == ([team.pk], {})
    accept(second)
    assert approved_packs(team)["maps:MapView"].description == "A pin."
    packs.withdraw_pack(people.reviewer, second, digest=second.digest)
    assert (approved_packs(team), states(team), len(announced)) == ({}, ["replaced", "withdrawn"], 3)
    actions = team.audit_entries.filter(subject_type="pack").order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["pack.propose", "pack.approve", "pack.propose", "pack.approve", "pack.withdraw"]
    accept(first)
    assert states(team) == ["approved", "withdrawn"]


def test_a_stale_page_decides_nothing(team, people, upload, accept):
    first, seen = upload(), {"seen_state": "waiting", "seen_approved_id": None}
    with pytest.raises(RefusedError, match="not the manifest that the page showed"):
        packs.approve_pack(people.reviewer, first, digest="0" * 64, **seen)
    second = upload(REVISED)
    with pytest.raises(RefusedError, match="Revision 1 of maps is replaced by now"):
        packs.approve_pack(people.reviewer, first, digest=first.digest, **seen)
    accept(first)
    with pytest.raises(RefusedError, match="changed the approved revision meanwhile"):
        packs.approve_pack(people.reviewer, second, digest=second.digest, **seen)
    assert states(team) == ["approved", "waiting"]


def test_a_team_may_require_a_second_person(team, people, upload, accept):
    Team.objects.update(requires_second_person=True)
    pack = upload(user=people.reviewer)
    with pytest.raises(RefusedError, match="requires a second person"):
        accept(pack)
    accept(pack, people.owner)


@pytest.mark.database_engine
def test_an_upload_that_is_faulty_or_the_same_is_not_stored(team, upload):
    upload()
    with pytest.raises(RefusedError, match="This manifest is revision 1 of maps, which is waiting"):
        upload()
    with pytest.raises(SpecError):
        upload(maps_with(fallback={"type": "custom", "html": ""}))
    assert states(team) == ["waiting"]


def test_no_pack_shadows_another(team, people, register, upstream, upload, accept, publish):
    shop, bank = register(upstream, "Shop"), register(upstream, "Bank")
    own_catalog = {"catalogId": "https://maps.example/v1"}
    first, rival = publish(shop, maps_with(own_catalog)), publish(bank, REVISED)
    accept(first)
    taken = "The namespace maps belongs to a pack from the server Shop"
    with pytest.raises(RefusedError, match=taken):
        accept(rival)
    with pytest.raises(RefusedError, match=taken):
        upload()
    with pytest.raises(RefusedError, match="Its catalogId belongs to the pack maps"):
        upload(maps_with(own_catalog | {"namespace": "atlas"}))
    publish(bank, MAPS)
    assert taken in bank.problems[0]
    packs.withdraw_pack(people.reviewer, first, digest=first.digest)
    accept(rival)
    assert approved_in(team, "maps").server == bank


@pytest.mark.database_engine
def test_a_servers_refreshes_reopen_no_decision(team, people, server, accept, publish):
    accept(publish(server, MAPS))
    publish(server, MAPS)
    assert states(team) == ["approved"]
    packs.reject_pack(people.reviewer, second := publish(server, REVISED), digest=second.digest)
    publish(server, REVISED)
    publish(server, maps_with(description="A third."))
    assert states(team) == ["approved", "rejected", "waiting"]
    publish(server, MAPS)
    publish(server)
    assert states(team) == ["approved", "rejected", "replaced"]


def test_a_servers_faulty_manifest_is_reported_and_costs_nothing_else(server, publish):
    publish(server, maps_with({"namespace": "table"}), MAPS, REVISED)
    assert "pack://0 is left out. /namespace:" in server.problems[0]
    assert "pack://2 is left out. Another of its resources has the namespace maps." in server.problems[1]
    assert (server.tools.count(), server.packs.get().manifest) == (1, MAPS)


@pytest.mark.database_engine
def test_a_view_needs_the_pack_to_be_saved_but_not_to_go_on_working(team, people, tool, sample, edit, upload, accept):
    sample(tool, LISBON)
    pack = upload()
    with pytest.raises(SpecError, match='no approved pack "maps"'):
        edit(tool, "Here", **MAP_VIEW)
    accept(pack)
    with pytest.raises(RefusedError, match=r'/root/properties/zoom \(maps:MapView\): "zoom" is at most 19'):
        edit(tool, "Here", **MAP_VIEW, properties={"zoom": 40})
    with pytest.raises(RefusedError, match='"latitude" needs a number, and gets "Lisbon"'):
        edit(tool, "Here", **MAP_VIEW, properties={"latitude": {"field": "city"}})
    version = edit(tool, "Here", **MAP_VIEW)
    assert {each["name"]: each["status"] for each in version.report.checks}["packs"] == "passed"

    packs.withdraw_pack(people.reviewer, pack, digest=pack.digest)
    request_check(people.editor, version)
    work(Job.Kind.CHECK)
    version.refresh_from_db()
    assert {each["name"]: each["status"] for each in version.report.checks}["packs"] == "not_run"
    assert servable(version, team) == version
    assert edit(tool, "Renamed", **MAP_VIEW).report.outcome == "passed"


@pytest.mark.database_engine
def test_a_pack_goes_with_its_server(people, server, accept, publish):
    accept(publish(server, MAPS))
    remove_server(people.owner, server)
    assert not Pack.objects.exists()


def test_the_model_is_offered_approved_components_and_no_others(team, tool, sample, refine, model, upload, accept):
    sample(tool, LISBON)
    answer = {"edits": [{"op": "insert", "component": MAP_VIEW, "to": "top"}]}
    pack = upload()
    job = refine(tool, *[answer] * 3, instruction="Add a MapView")
    assert "MapView" not in json.dumps(model.bodies[0]).replace("Add a MapView", "")
    assert (job.status, 'no approved pack "maps"' in job.error) == ("failed", True)

    accept(pack)
    model.requests.clear()
    refine(tool, answer, instruction="Add a MapView")
    [request] = model.bodies
    assert "One place, as a marker on a map." in request["messages"][0]["content"]
    assert "maps:MapView" in json.dumps(request["response_format"])
    assert MAP_VIEW in tool.latest.spec["root"]["children"]

    # The same request is not answered from the cache once the pack has changed.
    inputs = TeamContext(team).inputs(tool, refinement_of(None, "Add a MapView"))
    accept(upload(REVISED))
    revised = TeamContext(team).inputs(tool, refinement_of(None, "Add a MapView"))
    assert len({generation_key(each, model_of(team), Prompts()) for each in (inputs, revised)}) == 2
