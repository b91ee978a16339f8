"""What a version reads and writes, marked against the version that a reviewer has approved."""

from genui.explanation import Section, additions_in, explain
from genui.packs import Packs, with_fallbacks
from studio.models import Tool, Version
from studio.queries.authoring import TeamContext
from studio.queries.tools import spec_of


def explanation_of(tool: Tool, version: Version | None) -> list[Section]:
    subject = TeamContext(tool.server.team).subject(tool, spec_of(version))
    earlier = with_fallbacks(spec_of(tool.approved), subject.packs) if version else None
    return explain(with_fallbacks(subject.spec, subject.packs), subject.definition, subject.tools, earlier)


def adds_calls(version: Version, packs: Packs) -> bool:
    """Whether the version reads or writes anything that the approved one does not, or does so differently."""
    now, earlier = (with_fallbacks(spec_of(each), packs) for each in (version, version.tool.approved))
    # The other tools' definitions only tell a read from a write, so a list of versions need not load them.
    return any(each.kind != "sends" for each in additions_in(explain(now, version.tool.definition, {}, earlier)))
