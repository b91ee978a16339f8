from genui.checks import Limits, Sample, Status, Subject
from genui.spec import tools_named
from tests.support.host.views import SEARCH, result_of

TRUSTING = Limits(runs_code_unsandboxed=True)
"""The tests' own code may run without Chromium's sandbox, which does not work in CI."""
ORDERS = [
    {"order": "A-1", "customer": "Ada Okafor", "status": "open", "total": 12.5, "day": "2026-03-02"},
    {"order": "A-2", "customer": "Bo Lindgren", "status": "paid", "total": 80, "day": "2026-03-09"},
    {"order": "A-3", "customer": "Cy Marsh", "status": "open", "total": 7.25, "day": "2026-03-16"},
]
REFUND = {
    "name": "refund",
    "inputSchema": {
        "type": "object",
        "properties": {"order": {"type": "string"}, "amount": {"type": "number"}, "to": {"enum": ["card", "credit"]}},
        "required": ["order"],
    },
}
LIST_CUSTOMERS = """
const list = document.querySelector("ul");
for (const row of view.data) list.append(Object.assign(document.createElement("li"), {textContent: row.customer}));
"""


def custom(script="", *, html="<ul></ul>", draws=True, **more):
    """A component that lists the customers, and then runs `script`."""
    return {"type": "custom", "html": html, "script": LIST_CUSTOMERS * draws + script, **more}


def subject(root, *data, definition=SEARCH, **more):
    samples = [Sample(f"s{n}", {"query": "all"}, result_of(each)) for n, each in enumerate(data or [ORDERS], 1)]
    options = {"samples": samples, "tools": {"search": SEARCH, "refund": REFUND}} | more
    return Subject({"root": root}, definition, **options)


def having(report, status):
    """The messages of the checks with this status, by name."""
    return {check.name: " ".join(check.messages) for check in report.checks if check.status == status}


def assert_only_fault(report, name, words):
    failed = having(report, Status.FAILED)
    assert list(failed) == [name], (failed, having(report, Status.NOT_RUN))
    for phrase in [words] if isinstance(words, str) else words:
        assert phrase in failed[name]


def subject_of_example(example):
    tools = {name: {"name": name} for name in tools_named(example.spec)}
    tools |= {tool.name: tool.definition for tool in example.tools}
    answers = {tool.name: [Sample("example", {}, tool.result)] for tool in example.tools}
    return Subject(
        example.spec, example.definition, [Sample("example", {}, example.result)], tools, tool_samples=answers
    )
