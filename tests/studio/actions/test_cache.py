import pytest

from studio.actions import versions
from studio.actions.discovery import record_listing
from studio.models import CacheEntry, Team, Tool, Version
from studio.upstream.listing import Listing
from tests.support import answers
from tests.support.upstreams import tool as definition


@pytest.fixture
def from_scratch(refine, people, model):
    """Sends an instruction about the standard view, and says whether the model was asked."""

    def from_scratch(tool, instruction="Name it", **options):
        tool = Tool.objects.get(pk=tool.pk)
        versions.make_latest(people.operator, tool, None, seen_latest_id=tool.latest_id)
        before = len(model.requests)
        job = refine(tool, answers.retitle(instruction), instruction=instruction, user=people.operator, **options)
        assert tool.latest == job.version is not None
        return "asked" if len(model.requests) > before else "hit"

    return from_scratch


@pytest.mark.database_engine
def test_a_hit_costs_no_model_call_and_a_fresh_request_bypasses_it(from_scratch, tool):
    assert [from_scratch(tool), from_scratch(tool)] == ["asked", "hit"]
    assert (CacheEntry.objects.get().hits, Version.objects.count()) == (1, 1)
    assert from_scratch(tool, fresh=True) == "asked"


@pytest.mark.database_engine
def test_a_hit_needs_no_budget(from_scratch, tool):
    from_scratch(tool)
    Team.objects.update(monthly_token_budget=1)
    assert from_scratch(tool) == "hit"


@pytest.mark.parametrize("changed", ["instruction", "sample", "style guide", "model"])
def test_whatever_a_generation_depends_on_is_in_its_key(from_scratch, tool, sample, settings, changed):
    from_scratch(tool)
    if changed == "sample":
        sample(tool, {"total": 3})
    elif changed == "style guide":
        Team.objects.update(style_guide="Terse.")
    elif changed == "model":
        settings.LLM_MODEL = "another"
    assert from_scratch(tool, "Name it well" if changed == "instruction" else "Name it") == "asked"


def test_no_team_gets_another_teams_entry(from_scratch, tool, register, upstream):
    from_scratch(tool)
    assert from_scratch(register(upstream, team=Team.objects.get(slug="rival")).tools.get()) == "asked"
    assert len({entry.key for entry in CacheEntry.objects.all()}) == 1


def test_the_least_recently_used_entry_goes_and_its_version_stays(from_scratch, tool, settings):
    settings.CACHE_ENTRIES = 2
    for instruction in ("Old", "Unused", "Old", "New"):
        from_scratch(tool, instruction)
    assert sorted(version.instruction for version in tool.versions.all()) == ["New", "Old", "Unused"]
    assert [from_scratch(tool, each) for each in ("Old", "New", "Unused")] == ["hit", "hit", "asked"]


def test_a_changed_or_removed_tool_loses_its_entries(from_scratch, register, upstream):
    upstream.tools = [definition(name) for name in ("kept", "changed", "removed")]
    server = register(upstream)
    for tool in server.tools.all():
        from_scratch(tool)
    record_listing(server, Listing([definition("kept"), definition("changed", description="Now described")]))
    assert [entry.tool.name for entry in CacheEntry.objects.all()] == ["kept"]
    assert Version.objects.count() == 3
