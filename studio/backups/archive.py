"""The backup file, in JSON Lines: a header, each table's heading and rows, and a checksum of those lines."""

import base64
import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import date, time
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError

FORMAT = "genui-studio backup 1"

Line = dict[str, Any] | list[Any]
"""The header and headings are objects, and rows are arrays."""


def write(file: IO[bytes] | gzip.GzipFile, header: dict[str, Any], lines: Iterable[Line]) -> None:
    checksum = hashlib.sha256()

    def add(line: Line) -> None:
        text = json.dumps(line, separators=(",", ":"), default=_as_text).encode()
        checksum.update(text)
        file.write(text + b"\n")

    add({"format": FORMAT, **header})
    for line in lines:
        add(line)
    add({"sha256": checksum.hexdigest()})


def read(path: Path) -> Iterator[Any]:
    """Yields the header and then the other lines. Raises CommandError at the end if the checksum does not match."""
    checksum, is_backup = hashlib.sha256(), False
    try:
        with _open(path) as file:
            is_backup = file.read(100).startswith(f'{{"format":"{FORMAT}"'.encode())
            file.seek(0)
            for text in file if is_backup else ():
                line = json.loads(text)
                if line == {"sha256": checksum.hexdigest()}:
                    return
                if isinstance(line, dict) and "sha256" in line:
                    break
                checksum.update(text.rstrip(b"\r\n"))
                yield line
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile):
        is_backup = True
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
    raise CommandError("The backup is cut short or damaged." if is_backup else "This is not a GenUI Studio backup.")


def _open(path: Path) -> IO[bytes] | gzip.GzipFile:
    with path.open("rb") as file:
        is_compressed = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if is_compressed else path.open("rb")


def _as_text(value: object) -> str:
    """Serializes a value in the form that its field's `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
