"""Finds events in the bytes of an event stream, without decoding them."""

import re

_ENDS = (b"\n\n", b"\n\r\n", b"\r\r")
_BEFORE_DATA = re.compile(rb"(?:(?:event: ?message|id:[^\r\n]*)\r?\n){,2}data:")
_AFTER_DATA = re.compile(rb"\r?\n\r?\n")


def end_of_last_event(before: bytes, part: bytes) -> int:
    """Where the last event that ends in `part` does so, or 0. `before` is the two bytes that precede `part`."""
    both = before + part
    ends = [at + len(end) - len(before) for end in _ENDS if (at := both.rfind(end)) >= 0]
    return max([0, *ends])


def data_of_plain_event(events: bytes | bytearray) -> slice | None:
    """Where the first event has its data, if that event is whole and is a message on one line."""
    if not (head := _BEFORE_DATA.match(events)):
        return None
    line_ends = [at for at in (events.find(b"\r", head.end()), events.find(b"\n", head.end())) if at >= 0]
    if line_ends and _AFTER_DATA.match(events, end := min(line_ends)):
        return slice(head.end(), end)
    return None
