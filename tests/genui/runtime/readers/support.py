from genui.reading import read_result


def text_result(*texts, **rest):
    return {"content": [{"type": "text", "text": text} for text in texts], **rest}


def read(*texts, **rest):
    return read_result(text_result(*texts, **rest))


def contents(reading):
    """Each data part as its value, and each other part as its kind and its text."""
    return [part["value"] if part["kind"] == "data" else (part["kind"], part.get("text")) for part in reading.parts]


def cases(table):
    """Arguments for `parametrize`, from cases by name."""
    return {"argnames": ("source", "expected"), "argvalues": table.values(), "ids": list(table)}
