"""The results of the `_ui_*` tools that only describe: the catalog, the endpoint's tools, and one tool."""

from collections.abc import Sequence

from genui.briefing.catalog import brief_catalog, entry_in_full
from genui.briefing.data import describe_data
from genui.checks import Sample
from genui.edits import context_of
from genui.offers import describe_feeds
from genui.spec import tools_named
from genui.trimming import trimmed
from studio.actions import transfer
from studio.actions.errors import RefusedError
from studio.gateway import curation
from studio.gateway.ui_tools import reports
from studio.gateway.ui_tools.reach import HIDDEN, Reach, SamplesByName
from studio.gateway.ui_tools.tool_names import as_published
from studio.models import EndpointTool, Job, Version
from studio.queries.endpoints import live_version
from studio.queries.jobs import generations_of
from studio.queries.tools import spec_of
from studio.queries.versions import instructions_behind, version_to_refine
from studio.upstream.listing import Json

MAX_FEEDS = 15


def catalog(reach: Reach, component: str) -> list[str]:
    """One entry in full, or else the brief catalog and what the team adds to it."""
    team, packs = reach.endpoint.team, reach.team_context.packs
    if component:
        try:
            return [entry_in_full(component, packs)]
        except LookupError as error:
            raise RefusedError(str(error)) from None
    additions = [
        packs and f"This team's packs add these components: {', '.join(packs)}.",
        not team.allows_custom_code and 'This team forbids the "custom" component.',
        team.style_guide and f"This team's style guide:\n{team.style_guide}",
    ]
    return [brief_catalog(), *(each for each in additions if isinstance(each, str) and each)]


def of_all_tools(reach: Reach) -> Json:
    generations = reach.endpoint.team.jobs.filter(kind=Job.Kind.GENERATE, status__in=Job.OPEN)
    busy = set(generations.values_list("tool_id", flat=True))
    return {
        "tools": [_summary(reach, each) | {"isGenerating": each.tool_id in busy} for each in reach.entries.values()]
    }


def of_tool(reach: Reach, name: str) -> Json:
    entry = reach.entry(name)
    tool, live, latest = entry.tool, _live(reach, entry), version_to_refine(entry.tool)
    described = _summary(reach, entry) | {"spec": as_published(reach, spec_of(live), tool)}
    if latest and latest != live:
        described["latestSpec"] = as_published(reach, latest.spec, tool)
    return described | {
        **({} if tool.is_app else _data(reach, entry)),
        "refinements": instructions_behind(tool.latest),
        "checks": {check["name"]: check["status"] for check in live.report.checks} if live else {},
        "lastRequest": _last_request(reach, entry),
        "url": reports.url_of(tool),
    }


def as_file(reach: Reach, name: str) -> Json:
    """The view as an export would hold it: the version that the endpoint serves, or else the latest."""
    entry = reach.entry_with_our_view(name)
    version = _live(reach, entry) or version_to_refine(entry.tool)
    if HIDDEN in tools_named(as_published(reach, spec_of(version), entry.tool)):
        raise RefusedError(
            f"The view of {entry.name} calls a tool that is not on this endpoint, so it has no file here."
        )
    return {"file": transfer.spec_file(entry.tool, version)}


def describe_samples(reach: Reach, entry: EndpointTool, samples: Sequence[Sample]) -> Json:
    """The data of these samples of a tool, and the tools that its rows can feed."""
    # Feeds are found within one server, and by the conventions in that server's own names.
    near = {
        each.tool.name: each
        for name, each in reach.entries.items()
        if each == entry or (each.tool.server_id == entry.tool.server_id and name in reach.callable_definitions)
    }
    tools = {name: curation.definition_of(each) | {"name": name} for name, each in near.items()}
    results = [sample.result for sample in samples]
    context = context_of(tools[entry.tool.name], results, tools=tools, samples=SamplesByName(reach, near))
    feeds = [feed | {"tool": near[feed["tool"]].name} for feed in describe_feeds(context)[:MAX_FEEDS]]
    for feed in feeds:
        del feed["mapping"]  # It only puts "arguments" into words.
        # To an agent, "confirmed" would be about confirming a write.
        feed["argumentsFrom"] = "a sample of that tool" if feed.pop("confirmed") else "a guess by the names"
    return describe_data(context, reach.redactor) | ({"canFeed": reach.redactor.json(feeds)} if feeds else {})


def _data(reach: Reach, entry: EndpointTool) -> Json:
    samples = reach.tool_samples[entry.name]
    taken = [{"arguments": trimmed(sample.arguments, reach.redactor, 5, 100, 3)} for sample in samples]
    return {"samples": taken or "None yet. _ui_sample takes one.", **describe_samples(reach, entry, samples)}


def _last_request(reach: Reach, entry: EndpointTool) -> Json | None:
    """How the newest request to the team's model went, or the newest spec that a client sent if that came later."""
    job, sent = generations_of(entry.tool).last(), entry.tool.versions.exclude(client="").first()
    if sent and not (job and job.created_at > sent.created_at):
        return {"summary": sent.instruction} | reports.of_version(reach, entry.tool, sent)
    return {"feedback": job.payload["instruction"]} | reports.of_generation(reach, job.pk) if job else None


def _summary(reach: Reach, entry: EndpointTool) -> Json:
    live = _live(reach, entry)
    ours = live.source if live else "standard"
    return {
        "toolName": entry.name,
        **({"isApp": True} if entry.tool.is_app else {}),
        "view": ours if reach.has_our_view(entry) else "upstream",
        "liveVersion": reports.number_of(live),
        "latestVersion": reports.number_of(entry.tool.latest),
    }


def _live(reach: Reach, entry: EndpointTool) -> Version | None:
    return live_version(reach.endpoint, entry.tool, entry.pinned)
