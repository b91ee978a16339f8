"""A2UI's Text is Markdown, so data must be escaped to stay text.

A renderer without Markdown shows the backslashes, so only what would be markup gets one.
"""

import re

_INLINE = re.compile(
    r"\\(?=[^\w\s]|_|$)|[*`]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|\](?=[(:])|<(?=[A-Za-z/!?])|&(?=#?\w+;)|\|(?=\s*:?-)",
    re.MULTILINE,
)
_LINE_START = re.compile(r"^(?:(\d{1,9})(?=[.)](?:\s|$))|(?=#{1,6}(?:\s|$)|>|[-+](?:\s|$)|[-=][-=\s]*$))", re.MULTILINE)


def plain(text: str) -> str:
    lines = (_LINE_START.sub(r"\g<0>\\", _INLINE.sub(r"\\\g<0>", line.strip()), count=1) for line in text.splitlines())
    return "  \n".join(lines)


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"
