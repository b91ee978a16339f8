"""Replaces the halves of characters in a server's JSON, for which the SDK's parser would refuse a whole message.

A server makes them by cutting text short, which leaves a lone surrogate's escape, or bytes that are not UTF-8.
"""

import codecs
import logging
import re
from collections.abc import AsyncGenerator

from studio.upstream.failure_context import current_failure_context

logger = logging.getLogger(__name__)

REPLACEMENT = "\N{REPLACEMENT CHARACTER}"

_HIGH, _LOW = "[89abAB][0-9a-fA-F]{2}", "[c-fC-F][0-9a-fA-F]{2}"
_LONE_SURROGATE = re.compile(rf"\\u[dD](?:{_HIGH}(?!\\u[dD]{_LOW})|{_LOW}(?<!\\u[dD]{_HIGH}\\u[dD]{_LOW}))")
_UNFINISHED_ESCAPE = re.compile(rf"(?:\\u[dD]{_HIGH})?(?:\\(?:u[0-9a-fA-F]{{,3}})?)?\Z")
_LONGEST_UNFINISHED = len(r"\ud83d\ude0")
# An escaped backslash is set aside as two characters that JSON never holds, so that every other one begins an escape.
_BACKSLASH, _SET_ASIDE = r"\\", "\0\0"


class SurrogateMender:
    """Mends JSON that arrives in parts. An escape that the next part may complete is held back until then."""

    def __init__(self) -> None:
        self._held = ""
        self._has_warned = False

    def mend(self, part: str, *, is_last: bool = False) -> str:
        text, self._held = self._held + part, ""
        if "\\" not in text:
            return text
        escapes = text.replace(_BACKSLASH, _SET_ASIDE)
        if not is_last and (end := _UNFINISHED_ESCAPE.search(escapes, max(len(text) - _LONGEST_UNFINISHED, 0))):
            text, escapes, self._held = text[: end.start()], escapes[: end.start()], end[0]
        whole, count = _LONE_SURROGATE.subn(REPLACEMENT, escapes)
        if not count:
            return text
        self._warn()
        return whole.replace(_SET_ASIDE, _BACKSLASH)

    def _warn(self) -> None:
        if not self._has_warned and (context := current_failure_context.get(None)):
            self._has_warned = True
            logger.warning("%s sent half of a character (a lone surrogate), which became U+FFFD.", context.address)


async def mended(parts: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
    decoder, mender = codecs.getincrementaldecoder("utf-8")("replace"), SurrogateMender()
    async for part in parts:
        yield mender.mend(decoder.decode(part)).encode()
    yield mender.mend(decoder.decode(b"", final=True), is_last=True).encode()
