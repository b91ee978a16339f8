"""Replies for a scripted model. Each is the answer to one request."""

import json

from tests.support.model import calling


def edits(*steps):
    return json.dumps({"edits": steps})


def retitle(title):
    return edits({"op": "rename_view", "title": title})


def add_component(component):
    return edits({"op": "insert", "component": component, "to": "bottom"})


def replace_view(root):
    return edits({"op": "replace", "target": "view", "component": root})


def custom_code(html, script=None, *, css=None, tools=None):
    """Adds a custom component below the rest of the view."""
    return add_component({"type": "custom", "html": html, "script": script, "css": css, "tools": tools})


def passed_trial():
    """The replies to the three requests of the Model page's Test button."""
    return retitle("Orders"), calling("list_orders"), "A-2 is the largest."


def no_change(reason):
    """A refinement fails with this reason. A first generation keeps the spec that it started from."""
    return edits({"op": "decline", "reason": reason})
