"""`_ui_sample`: runs a read-only tool as the caller could, and stores the result as a sample."""

import json

from genui.checks import Sample
from genui.dialects.aliases import audience_of
from genui.reading import read_result
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.actions.samples import keep_sample
from studio.gateway.snapshot import ServedTool
from studio.gateway.ui_tools import reports
from studio.gateway.ui_tools.inspection import describe_samples
from studio.gateway.ui_tools.reach import Reach
from studio.queries.access import Actor
from studio.upstream.listing import Json

_MAX_ERROR_LENGTH = 1000


def admit_run(reach: Reach, editor: Actor, name: str) -> ServedTool:
    """The tool to run. Raises RefusedError unless the agent could call it by itself, and it changes nothing."""
    entry = reach.entry(name)
    if entry.tool.is_app:
        raise RefusedError(f"{entry.name} is an app, which has no data of its own. Sample the tools that it queries.")
    served = reach.snapshot.tools[entry.name]
    if not (entry.tool.is_read_only and served.is_read_only):
        raise RefusedError(
            f"{entry.name} is not marked as read-only and may change data, so it was not run. An action or a form can "
            f"call it without a sample. A person can add one, or mark the tool, at {reports.url_of(entry.tool)}"
        )
    if "model" not in audience_of(served.definition):
        raise RefusedError(
            f"{entry.name} is only for views, so it was not run. "
            f"A person can add a sample at {reports.url_of(entry.tool)}"
        )
    audit(editor, reach.endpoint.team, "tool.run", entry.tool)
    return served


def store_run(reach: Reach, editor: Actor, served: ServedTool, arguments: Json, result: Json) -> Json:
    """Stores the result unless it is an error, and describes it. Nobody has read it, so it is stored redacted."""
    entry = served.entry
    kept: Json = {key: result[key] for key in ("content", "structuredContent", "isError") if key in result}
    sample = reach.team_context.redacted(Sample("", entry.without_withheld(arguments), kept))
    reading = read_result(sample.result)
    if reading.status == "error":
        cause = reading.data if isinstance(reading.data, str) else json.dumps(sample.result.get("content"))
        return reports.failure(
            f"{entry.name} answered with an error, so no sample was stored: {cause[:_MAX_ERROR_LENGTH]}"
        )
    described = describe_samples(reach, entry, [sample])
    if entry.tool.server.is_personal:
        message = (
            f"The result comes from your person's own account, and the whole team can see samples, so it was not "
            f"stored. For previews with data, ask them to save a sample at {reports.url_of(entry.tool)}"
        )
        return {"status": "described", "message": message} | described
    try:
        keep_sample(editor, entry.tool, dict(sample.arguments), dict(sample.result), entry.fixed_arguments)
    except RefusedError as refusal:
        message = f"The tool ran, but no sample was stored. {refusal} The samples are at {reports.url_of(entry.tool)}"
        return reports.failure(message) | described
    is_empty = reading.status == "empty"
    advice = "The result is empty, so try other arguments." if is_empty else "Lists and texts are cut in the excerpt."
    return {"status": "stored", "message": advice} | described
