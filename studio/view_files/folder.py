"""Reads and writes a folder of view files, and words what became of each file."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from django.core.management.base import CommandError

from genui.briefing.findings import located
from genui.spec import SpecError
from genui.spec.file_schema import file_schema
from genui.spec.text import as_text, line_of
from studio.actions.errors import RefusedError
from studio.actions.transfer import MAX_FILE_BYTES, SUFFIX
from studio.models.server import APPS_SLUG
from studio.view_files.studios import Outcome, Studio

SCHEMA_FILE = "view.schema.json"


def pull(studio: Studio, folder: Path, *, with_standard: bool, force: bool) -> Iterator[tuple[Path, Outcome]]:
    """Writes each view's file. Unless forced, it keeps a file with changes that git could not bring back."""
    folder.mkdir(parents=True, exist_ok=True)
    if failure := _write(folder / SCHEMA_FILE, as_text(file_schema()).encode(), folder):
        yield folder / SCHEMA_FILE, failure
    recoverable = _listed_by_git(folder) - _listed_by_git(folder, "--modified")
    for text in studio.files(with_standard=with_standard):
        if isinstance(text, Outcome):
            yield folder, text
            continue
        file = {"$schema": f"../{SCHEMA_FILE}", **json.loads(text)}
        path = folder / _step(file.get("server", APPS_SLUG)) / (_step(file["tool"]) + SUFFIX)
        exists = os.path.exists(path)  # noqa: PTH110 - Path.exists raises for a name that is too long
        if exists and _holds(path, file):
            yield path, Outcome("Unchanged.")
        elif exists and not (force or path in recoverable):
            yield path, Outcome("Kept, since it differs and git has no copy of it. Commit it, or use --force.", True)
        else:
            yield path, _write(path, as_text(file).encode(), folder) or Outcome("Written.")


def each_file(paths: Sequence[Path], work: Callable[[Path, bytes], Outcome]) -> Iterator[tuple[Path, Outcome]]:
    """Works on the named files, and on the view files in the named folders. A bad file does not stop the others."""
    found = (sorted(path.rglob(f"*{SUFFIX}")) if path.is_dir() else [path] for path in paths)
    if not (files := list(dict.fromkeys(file for each in found for file in each))):
        raise CommandError(f"There is no file that ends in {SUFFIX} there.")
    for path in files:
        try:
            with path.open("rb") as file:
                outcome = work(path, file.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            outcome = Outcome(f"It cannot be read: {error.strerror}.", True)
        except (RefusedError, SpecError) as error:
            faults = located(str(error).splitlines())
            has_places = any(fault["pointer"] for fault in faults)
            outcome = Outcome("Failed.", True, {"faults": faults}) if has_places else Outcome(str(error), True)
        yield path, outcome


def save_pictures(path: Path, outcome: Outcome, folder: Path) -> Iterator[Path]:
    for name, png in outcome.pictures.items():
        picture = folder / path.resolve().parent.name / f"{path.name.removesuffix(SUFFIX)}.{_step(name)}.png"
        picture.parent.mkdir(parents=True, exist_ok=True)
        picture.write_bytes(png)
        yield picture


def lines_about(path: Path, outcome: Outcome) -> Iterator[str]:
    """The outcome, and then each finding in the form "file:line: kind: text", which editors make a link of."""
    yield f"{path}: {outcome.message}"
    for key, kind in (("faults", "error"), ("remarks", "note")):
        for finding in outcome.findings.get(key, ()):
            line = line_of(path.read_text(json.detect_encoding(path.read_bytes())), f"/spec{finding['pointer']}")
            yield f"{path}:{line}: {kind}: {finding['pointer']} {finding['message']}".replace(":  ", ": ")
    yield from (f"{path}: note: {reason}" for reason in outcome.findings.get("notChecked", ()))


def _write(path: Path, content: bytes, folder: Path) -> Outcome | None:
    """Returns the failure, if there is one. A cloned repository may hold links, which must not lead a write astray."""
    if not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
        return Outcome("Not written, since a symbolic link leads out of the folder.", True)
    try:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        return Outcome(f"It cannot be written: {error.strerror}.", True)
    return None


def _step(name: str) -> str:
    """A name from a studio as one step of a path, which cannot lead out of the folder."""
    return quote(name, safe="") if name.strip(".") else name.replace(".", "%2E") or "_"


def _holds(path: Path, file: object) -> bool:
    """Whether the file says the same, however it is indented."""
    with suppress(OSError, ValueError, RecursionError):
        found = json.loads(path.read_bytes())
        return isinstance(found, dict) and {"$schema": f"../{SCHEMA_FILE}"} | found == file
    return False


def _listed_by_git(folder: Path, *options: str) -> set[Path]:
    """Empty if the folder is in no repository, or git is not installed."""
    if (git := shutil.which("git")) is None:
        return set()
    listed = subprocess.run([git, "ls-files", "-z", *options], cwd=folder, capture_output=True, check=False).stdout
    return {folder / os.fsdecode(name) for name in listed.split(b"\0") if name}
