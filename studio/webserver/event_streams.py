"""What the studio's event streams have in common."""

_ESCAPES = {separator.encode(): b"\\u%04x" % ord(separator) for separator in "\u2028\u2029\u0085"}


def escape_line_separators(events: bytes) -> bytes:
    """Escapes the line separators that JSON allows in a string. Some clients split on them, which cuts an event."""
    if not events.isascii():
        for separator, escape in _ESCAPES.items():
            events = events.replace(separator, escape)
    return events
