"""Exports and imports specs as files that suit git: one for each tool, with stable bytes and no ids or times."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from genui.spec import SpecError, spec_digest, validate_spec
from genui.spec.text import as_text, with_code_in_lines, with_code_joined
from genui.spec.validation import MAX_WIDGET_BYTES
from genui.widgets.importing import widget_spec
from studio.actions.errors import RefusedError
from studio.actions.versions import save_edit
from studio.models import Role, Team, Tool, Version
from studio.queries.access import Actor, require_role
from studio.queries.tools import listed_tools_of, spec_of
from studio.upstream.listing import Json

FORMAT = 1
SUFFIX = ".view.json"
MAX_FILE_BYTES = 1_000_000
MAX_FILES = 5000
MAX_TOTAL_BYTES = 50_000_000


@dataclass(frozen=True)
class Imported:
    file: str
    version: Version | None = None
    """None if the file was refused, or equals the tool's latest version."""
    error: str = ""


def file_name(tool: Tool) -> str:
    return quote(tool.name, safe="") + SUFFIX


def spec_file(tool: Tool, version: Version | None) -> str:
    spec = with_code_in_lines(spec_of(version))
    return as_text({"format": FORMAT, "server": tool.server.slug, "tool": tool.name, "spec": spec})


def spec_archive(tools: Iterable[Tool]) -> bytes:
    """A ZIP archive of each tool's latest version, with a folder for each server."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for tool in tools:
            entry = zipfile.ZipInfo(f"{tool.server.slug}/{file_name(tool)}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, spec_file(tool, tool.latest), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def import_specs(actor: Actor, team: Team, uploads: Iterable[tuple[str, bytes]]) -> list[Imported]:
    """Saves each file, or each file in an archive, as a new version. A bad file does not stop the others."""
    require_role(actor, team, Role.EDITOR)
    files, size, outcomes = [], 0, []
    for name, content in (file for upload in uploads for file in _unpacked(*upload)):
        files.append((name, content))
        if (size := size + len(content)) > MAX_TOTAL_BYTES or len(files) > MAX_FILES:
            raise RefusedError(f"An import takes {MAX_FILES:,} specs and {MAX_TOTAL_BYTES:,} bytes. Do it in parts.")
    for name, content in files:
        try:
            outcomes.append(Imported(name, _import(actor, team, name, content)))
        except (RefusedError, SpecError) as error:
            outcomes.append(Imported(name, error=str(error)))
    return outcomes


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


def _import(actor: Actor, team: Team, name: str, content: bytes) -> Version | None:
    file = _read(content)
    tool, spec = _tool_for(team, file), validate_spec(file["spec"])
    if spec_digest(spec) == spec_digest(spec_of(tool.latest)):
        return None
    return save_edit(
        actor, tool, spec, parent=tool.latest, seen_latest_id=tool.latest_id, note=_imported_from(name), is_export=True
    )


def _read(content: bytes) -> Json:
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
    if file.get("format") != FORMAT or "spec" not in file:
        raise RefusedError(f'It needs "format": {FORMAT} and a "spec". Is it from a later release?')
    return file


def _tool_for(team: Team, file: Json) -> Tool:
    """Finds the file's tool by name. The server's slug, which differs between teams, only breaks a tie."""
    named = list(listed_tools_of(team).filter(name=file["tool"]))
    if len(found := [tool for tool in named if tool.server.slug == file.get("server")] or named) == 1:
        return found[0]
    if found:
        servers = ", ".join(tool.server.slug for tool in found)
        raise RefusedError(f'Several servers have {file["tool"]}. Set "server" to one of: {servers}.')
    raise RefusedError(f"{team} has no tool {file['tool'][:200]}.")
