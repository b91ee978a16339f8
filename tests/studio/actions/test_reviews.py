import json

import pytest

from studio.actions import curation, reviews, webhooks
from studio.actions.endpoints import configure_endpoint, create_endpoint
from studio.actions.errors import RefusedError
from studio.actions.servers import set_paused
from studio.actions.versions import make_latest, save_edit
from studio.models import Job, Team, Tool, Version
from studio.queries.endpoints import live_version
from studio.queries.reviews import changes_requested_in, waiting_in
from tests.support import answers
from tests.support.jobs import work
from tests.support.loopback import LoopbackServer
from tests.support.specs import titled


def live(team):
    return live_version(team.endpoints.get(), Tool.objects.get())


def test_the_queue_holds_each_tools_newest_version_until_it_is_decided(people, team, tool, edit, approve):
    edit(tool, "Step")
    second = edit(tool, "Draft")
    assert list(waiting_in(team)) == [second]
    with pytest.raises(RefusedError, match="what should change"):
        reviews.request_changes(people.reviewer, second, digest=second.digest, comment="")
    reviews.request_changes(people.reviewer, second, digest=second.digest, comment="Shorter")
    assert (list(waiting_in(team)), list(changes_requested_in(team))) == ([], [second])
    third = edit(tool, "Short")
    assert (list(waiting_in(team)), list(changes_requested_in(team))) == ([third], [])
    approve(third)
    assert not waiting_in(team)


def test_only_a_view_that_an_endpoint_would_serve_waits(people, team, tool, edit):
    default, draft, tools = team.endpoints.get(), edit(tool, "Draft"), Tool.objects.all()
    curation.exclude_tools(people.reviewer, default, tools)
    assert not waiting_in(team)
    configure_endpoint(people.owner, unreviewed := create_endpoint(people.owner, team, "preview"), policy="latest")
    curation.include_tools(people.reviewer, unreviewed, tools)
    assert not waiting_in(team)
    curation.include_tools(people.reviewer, default, tools)
    assert list(waiting_in(team)) == [draft]
    set_paused(people.editor, tool.server, paused=True)
    assert not waiting_in(team)


def test_a_rejected_version_is_not_served_and_not_given_again_by_the_cache(people, team, tool, edit, approve, refine):
    team.endpoints.update(policy="latest")
    good = approve(edit(tool, "Good"))
    bad = refine(tool, answers.retitle("Bad")).version
    reviews.reject(people.reviewer, bad, digest=bad.digest)
    assert live(team) == good
    with pytest.raises(RefusedError, match="was rejected"):
        make_latest(people.editor, tool, Version.objects.get(pk=bad.pk), seen_latest_id=good.pk)
    assert refine(tool, answers.retitle("Better")).version.spec["title"] == "Better"


@pytest.mark.parametrize("policy", ["approved", "latest"])
def test_a_withdrawn_version_gives_way_to_the_standard_view(people, team, tool, edit, approve, policy):
    team.endpoints.update(policy=policy)
    version = approve(edit(tool, "Live"))
    reviews.withdraw(people.reviewer, version, digest=version.digest)
    assert live(team) is None
    with pytest.raises(RefusedError, match="was withdrawn"):
        reviews.restore(people.reviewer, version, digest=version.digest, seen_approved_id=None)


def test_a_second_person_cannot_be_got_round_with_someone_elses_edit(people, tool, edit, approve):
    Team.objects.update(requires_second_person=True)
    own = save_edit(people.reviewer, tool, titled("Own"), parent=None, seen_latest_id=None)
    work()
    on_top = edit(tool, "Own, touched up")
    for version, reason in [(own, "you made this version"), (on_top, "you made version 1")]:
        with pytest.raises(RefusedError, match=reason):
            approve(version)
    reviews.approve(people.owner, on_top, digest=on_top.digest, seen_approved_id=None)
    assert approve(edit(tool, "Later")) == Tool.objects.get().approved


def test_the_webhook_hears_of_each_waiting_version_once_and_as_plain_text(people, team, tool, settings):
    settings.PUBLIC_URL, statuses = "https://studio.test", [500, 200]
    with LoopbackServer(lambda _: (statuses.pop(0), "")) as slack:
        webhooks.set_webhook(people.operator, team, slack.origin + "/secret")
        version = save_edit(people.editor, tool, titled("A"), parent=None, seen_latest_id=None, note="<!channel> @here")
        work()
        assert Job.objects.get(kind=Job.Kind.NOTIFY).error.endswith("answered with HTTP 500.")
        for _ in range(2):
            webhooks.announce_waiting(tool.server)
            work()
    [_, text] = [json.loads(request.body)["text"] for request in slack.requests]
    assert f"<https://studio.test{version.review_url}|echo, version 1>" in text
    assert ("<!channel>" in text, "@here" in text) == (False, False)


@pytest.mark.database_engine
def test_an_owners_webhook_cannot_reach_loopback(people, team):
    with LoopbackServer(lambda _: (200, "")) as private:
        webhooks.set_webhook(people.owner, team, private.origin)
        with pytest.raises(RefusedError, match="private address"):
            webhooks.try_webhook(people.owner, team)
    assert private.requests == []
