"""Replaces the halves of characters in a server's JSON, for which the parser would refuse a whole message.

A server makes them by cutting text short, which leaves a lone surrogate's escape, or bytes that are not UTF-8.
"""

import logging
import re

from studio.upstream.failure_context import current_failure_context

logger = logging.getLogger(__name__)

REPLACEMENT = "\N{REPLACEMENT CHARACTER}"

_HIGH, _LOW = "[89abAB][0-9a-fA-F]{2}", "[c-fC-F][0-9a-fA-F]{2}"
_LONE_SURROGATE = re.compile(rf"\\u[dD](?:{_HIGH}(?!\\u[dD]{_LOW})|{_LOW}(?<!\\u[dD]{_HIGH}\\u[dD]{_LOW}))")
# An escaped backslash is set aside as two characters that JSON never holds, so that every other one begins an escape.
_BACKSLASH, _SET_ASIDE = r"\\", "\0\0"


def mended(messages: bytes) -> bytes:
    """Mends whole messages. A part of one could end between the halves of a character."""
    text = messages.decode(errors="replace")
    whole, count = _LONE_SURROGATE.subn(REPLACEMENT, text.replace(_BACKSLASH, _SET_ASIDE))
    if not count:
        return text.encode()
    if context := current_failure_context.get(None):
        logger.warning("%s sent half of a character (a lone surrogate), which became U+FFFD.", context.address)
    return whole.replace(_SET_ASIDE, _BACKSLASH).encode()
