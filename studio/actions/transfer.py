"""Exports and imports specs as files that suit git: one for each tool, with stable bytes and no ids or times."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from django.db import transaction

from genui.spec import SpecError, validate_spec
from genui.spec.file_schema import FILE_FORMAT
from genui.spec.text import as_text, with_code_in_lines, with_code_joined
from genui.spec.validation import MAX_WIDGET_BYTES
from genui.widgets.importing import widget_spec
from studio.actions import apps
from studio.actions.errors import RefusedError
from studio.actions.versions import save_edit
from studio.models import CheckReport, Endpoint, Role, Team, Tool, Version
from studio.models.server import APPS_SLUG
from studio.queries.access import Actor, require_role
from studio.queries.endpoints import endpoints_serving
from studio.queries.server_matching import Question, ServerMatcher, with_servers_renamed
from studio.queries.tools import listed_tools_of, spec_of
from studio.queries.versions import versions_with_spec, why_turned_down
from studio.upstream.listing import Json

SUFFIX = ".view.json"
MAX_FILE_BYTES = 1_000_000
MAX_FILES = 5000
MAX_TOTAL_BYTES = 50_000_000


@dataclass(frozen=True)
class Imported:
    file: str
    version_id: int | None = None
    """None if the file was refused, waits for an answer, or has nothing new."""
    error: str = ""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The team's slug for each server that the file calls by another."""
    questions: Sequence[Question] = ()
    content: bytes = b""
    """The file, kept only until its questions are answered."""
    has_new_description: bool = False
    """Whether the file changed an app's description."""


@dataclass(frozen=True)
class Matched:
    """A file as it applies to one team."""

    file: Json
    spec: Json
    """With the team's slugs."""
    slug: str | None
    """Of the team's server that has the file's tool, if one has."""
    renamed: Mapping[str, str]
    questions: Sequence[Question]


def file_name(tool: Tool) -> str:
    return quote(tool.name, safe="") + SUFFIX


def version_to_export(tool: Tool) -> Version | None:
    """The approved version, or the latest if nothing is approved or the tool's endpoints all follow `latest`.

    A version that was sent back, or that no endpoint may serve, is never exported in place of the other.
    """
    versions = [tool.approved, tool.latest]
    if tool.approved and tool.latest != tool.approved:
        policies = {endpoint.policy for endpoint in endpoints_serving(tool)}
        versions = versions[::-1] if policies == {Endpoint.Policy.LATEST} else versions
    return next((each for each in versions if each and not why_turned_down(each, tool.server.team)), None)


def spec_file(tool: Tool, version: Version | None) -> str:
    spec = with_code_in_lines(spec_of(version))
    origin = {"app": {"description": tool.description}} if tool.is_app else {"server": tool.server.slug}
    return as_text({"format": FILE_FORMAT, **origin, "tool": tool.name, "spec": spec})


def spec_archive(tools: Iterable[Tool]) -> bytes:
    """A ZIP archive of the tools' specs, with a folder for each server."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for tool in tools:
            entry = zipfile.ZipInfo(f"{tool.server.slug}/{file_name(tool)}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, spec_file(tool, version_to_export(tool)), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def import_specs(actor: Actor, team: Team, uploads: Iterable[tuple[str, bytes]]) -> list[Imported]:
    """Saves each file, or each file in an archive, as a new version. A bad file does not stop the others."""
    require_role(actor, team, Role.EDITOR)
    files, size = [], 0
    for name, content in (file for upload in uploads for file in _unpacked(*upload)):
        files.append((name, content))
        if (size := size + len(content)) > MAX_TOTAL_BYTES or len(files) > MAX_FILES:
            raise RefusedError(f"An import takes {MAX_FILES:,} specs and {MAX_TOTAL_BYTES:,} bytes. Do it in parts.")
    matcher = ServerMatcher(team, {})
    return [_try_import(actor, team, matcher, *file) for file in files]


def answer_questions(
    actor: Actor, team: Team, outcomes: Iterable[Imported], answers: Mapping[str, str]
) -> list[Imported]:
    """Imports the files that waited. `answers` gives the team's slug for each slug that was asked about."""
    require_role(actor, team, Role.EDITOR)
    matcher = ServerMatcher(team, answers)
    return [_try_import(actor, team, matcher, each.file, each.content) if each.questions else each for each in outcomes]


def import_widget(
    actor: Actor, tool: Tool, name: str, content: bytes, *, seen_latest_id: int | None, **reach: Any
) -> Version:
    """Saves an MCP-UI widget as a new version. `reach` is passed to `widget_spec`. Raises SpecError."""
    require_role(actor, tool.server.team, Role.EDITOR)
    if len(content) > MAX_FILE_BYTES:
        raise RefusedError(f"A widget is at most {MAX_WIDGET_BYTES:,} bytes. Load its libraries from a domain.")
    spec = widget_spec(content, **reach)
    return save_edit(actor, tool, spec, parent=tool.latest, seen_latest_id=seen_latest_id, note=_imported_from(name))


def _imported_from(name: str) -> str:
    return f"Imported from {''.join(filter(str.isprintable, name))}"[:200]


def _unpacked(name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    if not name.lower().endswith(".zip"):
        yield name, content
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [each for each in archive.namelist() if each.endswith(SUFFIX) and "__MACOSX/" not in each]
            if not members:
                raise RefusedError(f"{name} holds no file that ends in {SUFFIX}.")
            for member in members:
                with archive.open(member) as file:
                    yield member, file.read(MAX_FILE_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise RefusedError(f"{name} is damaged, encrypted or not a ZIP archive.") from None


def _try_import(actor: Actor, team: Team, matcher: ServerMatcher, name: str, content: bytes) -> Imported:
    try:
        if (matched := match_file(matcher, content)).questions:
            return Imported(name, questions=matched.questions, content=content)
        return import_matched(actor, team, name, matched)
    except (RefusedError, SpecError) as error:
        return Imported(name, error=str(error))


def match_file(matcher: ServerMatcher, content: bytes) -> Matched:
    """Reads a file, and finds the team's servers for those that it names. Raises RefusedError and SpecError."""
    file = read_file(content)
    spec, own_slug = validate_spec(file["spec"]), APPS_SLUG if "app" in file else str(file.get("server") or "")
    slugs, questions = matcher.match(own_slug, file["tool"], spec)
    renamed = {theirs: ours for theirs, ours in slugs.items() if theirs not in (ours, "")}
    return Matched(file, with_servers_renamed(spec, renamed), slugs.get(own_slug), renamed, questions)


def tool_for(actor: Actor, team: Team, matched: Matched) -> tuple[Tool, bool]:
    """The file's tool, or its app, which this creates or describes. Also says whether a description has changed."""
    name = matched.file["tool"]
    if "app" in matched.file:
        return apps.create_or_describe_app(actor, team, name, matched.file["app"]["description"])
    if matched.slug is None:
        raise RefusedError(f"{team} has no tool {name[:200]}.")
    return listed_tools_of(team).get(server__slug=matched.slug, name=name), False


def import_matched(actor: Actor, team: Team, name: str, matched: Matched) -> Imported:
    # A refused spec leaves neither a new app nor a new description behind.
    with transaction.atomic() if "app" in matched.file else nullcontext():
        tool, is_changed = tool_for(actor, team, matched)
        version_id = _save_if_new(actor, tool, matched.spec, name)
    return Imported(name, version_id, renamed=matched.renamed, has_new_description=is_changed)


def _save_if_new(actor: Actor, tool: Tool, spec: Json, name: str) -> int | None:
    """Saves the spec of the file `name`, unless the tool has that spec already. Returns the new version's id."""
    if same := versions_with_spec(tool, spec, version_to_export(tool)):
        earlier = same[0]
        is_decided = earlier and earlier != tool.latest and earlier.report.outcome != CheckReport.Outcome.PENDING
        if earlier and is_decided and (verdict := why_turned_down(earlier, tool.server.team)):
            raise RefusedError(f"{verdict} This file has the same spec.")
        return None
    version = save_edit(
        actor, tool, spec, parent=tool.latest, seen_latest_id=tool.latest_id, note=_imported_from(name), is_export=True
    )
    return version.pk


def read_file(content: bytes) -> Json:
    if len(content) > MAX_FILE_BYTES:
        raise RefusedError(f"It is larger than {MAX_FILE_BYTES:,} bytes.")
    try:
        file = with_code_joined(json.loads(content))
    except json.JSONDecodeError as error:
        raise RefusedError(f"Line {error.lineno}, column {error.colno} is not JSON: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise RefusedError("It is not JSON in UTF-8, or is nested too deeply.") from None
    if not (isinstance(file, dict) and isinstance(file.get("tool"), str) and file["tool"].isprintable()):
        raise RefusedError('It names no "tool". Paste a bare spec into the editor on its tool\'s page.')
    if file.get("format") != FILE_FORMAT or "spec" not in file:
        raise RefusedError(f'It needs "format": {FILE_FORMAT} and a "spec". Is it from a later release?')
    if "app" in file and not (isinstance(file["app"], dict) and isinstance(file["app"].get("description"), str)):
        raise RefusedError('Its "app" needs a "description".')
    return file
