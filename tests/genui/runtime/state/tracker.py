"""A small issue tracker behind a host, for views that query and write."""

from genui.dialects import ToolLink
from genui.spec import validate_spec
from tests.support.host.views import page_for, result_of

NUMBER, TEXT = {"type": "integer"}, {"type": "string"}
TITLES = ["Login loops", "Export is empty", "Search is slow", "Dates are off", "Old banner"]
ROW = {"number": {"field": "number"}}


def _tool(name, read_only, properties, required=()):
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return {"name": name, "inputSchema": schema, "annotations": {"readOnlyHint": read_only}}


DEFINITIONS = {
    each["name"]: each
    for each in [
        _tool("list_issues", True, {"state": {"enum": ["open", "closed"]}, "text": TEXT, "cursor": TEXT}),
        _tool("get_issue", True, {"number": NUMBER}, ["number"]),
        _tool("add_comment", False, {"number": NUMBER, "body": TEXT, "pin": TEXT | {"format": "password"}}, ["body"]),
        _tool("close_issue", False, {"number": NUMBER}, ["number"]),
        _tool("edit_issue", False, {"number": NUMBER, "title": TEXT, "body": TEXT}, ["number"]),
    ]
}
LINKS = {name: ToolLink(name, each["annotations"]["readOnlyHint"], each) for name, each in DEFINITIONS.items()}


class Tracker:
    def __init__(self):
        self.issues = [
            {"number": number, "title": title, "state": "open" if number < 5 else "closed", "comments": []}
            for number, title in enumerate(TITLES, 1)
        ]
        self.calls = []
        self.held = set()
        """The tools whose calls wait for `view.answer`."""

    def __call__(self, params):
        self.calls.append((params["name"], params["arguments"]))
        return None if params["name"] in self.held else result_of(getattr(self, params["name"])(**params["arguments"]))

    def runs(self, name):
        return [arguments for called, arguments in self.calls if called == name]

    def list_issues(self, state="open", text="", cursor="0"):
        found = [each for each in self.issues if each["state"] == state and text.lower() in each["title"].lower()]
        end = int(cursor) + 3
        rows = [{key: each[key] for key in ("number", "title", "state")} for each in found[int(cursor) : end]]
        return {"issues": rows, "next_cursor": str(end) if end < len(found) else None}

    def get_issue(self, number):
        return self.issues[number - 1] | {"body": f"The story of issue {number}."}

    def add_comment(self, number, body, pin=None):
        self.issues[number - 1]["comments"].append({"body": body})
        return {"ok": True}

    def close_issue(self, number):
        self.issues[number - 1]["state"] = "closed"
        return {"ok": True}

    def edit_issue(self, number, **changes):
        self.issues[number - 1].update(changes)
        return {"ok": True}

    def open(self, host, spec, *, tool=DEFINITIONS["list_issues"], links=LINKS, result=None, **options):
        html = page_for(validate_spec(spec), tool, tools=links).html
        result = result or result_of(self.list_issues())
        return host.open(html, **{"arguments": {}, "result": result, "on_call": self, "width": 1100} | options)
