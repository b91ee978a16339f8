import json
import uuid
from contextlib import contextmanager

import httpx2
import pytest

from studio.actions import endpoints, servers
from tests.studio.endpoint.conftest import browse, endpoint, origin  # noqa: F401
from tests.support.upstreams import ScriptedUpstream, tool
from tests.support.waiting import PATIENCE_SECONDS

READ_ONLY = {"annotations": {"readOnlyHint": True}}


class Run(list):
    """Its events."""

    def of(self, kind):
        return [event for event in self if event["type"] == kind]

    @property
    def text(self):
        return "".join(event["delta"] for event in self.of("TEXT_MESSAGE_CONTENT"))

    @property
    def results(self):
        return [event["content"] for event in self.of("TOOL_CALL_RESULT")]

    @property
    def interrupts(self):
        return [each["id"] for each in self[-1]["outcome"]["interrupts"]]

    @property
    def history(self):
        """As a client that has asked, and heard these calls, would send it back."""
        calls = [
            {"id": start["toolCallId"], "function": {"name": start["toolCallName"], "arguments": given["delta"]}}
            for start, given in zip(self.of("TOOL_CALL_START"), self.of("TOOL_CALL_ARGS"), strict=True)
        ]
        results = [
            {"id": each["messageId"], "role": "tool", "toolCallId": each["toolCallId"], "content": each["content"]}
            for each in self.of("TOOL_CALL_RESULT")
        ]
        return [said("Go"), {"id": "reply", "role": "assistant", "toolCalls": calls}, *results]


def said(text):
    return {"id": uuid.uuid4().hex, "role": "user", "content": text}


def answers(approvals, **more):
    return [
        {"interruptId": key, "status": "resolved", "payload": {"approved": yes, **more}}
        for key, yes in approvals.items()
    ]


def events_in(response):
    assert response.status_code == 200, response.read()
    return (json.loads(line.removeprefix("data:")) for line in response.iter_lines() if line.startswith("data:"))


class AgentClient:
    """Speaks AG-UI on the wire."""

    def __init__(self, http, url, **headers):
        self.http, self.url, self.headers = http, url, headers

    def _request(self, text="Go", playground=None, **fields):
        props = {} if playground is None else {"playground": playground}
        body = {"threadId": "thread", "runId": "run", "messages": [said(text)], "forwardedProps": props} | fields
        return {"method": "POST", "url": self.url, "json": body, "headers": self.headers}

    def post(self, *arguments, **fields):
        return self.http.request(**self._request(*arguments, **fields))

    def run(self, *arguments, **fields):
        return Run(events_in(self.post(*arguments, **fields)))

    @contextmanager
    def begun(self, *arguments, until="TEXT_MESSAGE_CONTENT", **fields):
        """The rest of the events, once one of this type has come. Leaving hangs up."""
        with self.http.stream(**self._request(*arguments, **fields)) as response:
            events = events_in(response)
            next(event for event in events if event["type"] == until)
            yield events

    def as_view(self, owner, method, props=None, **params):
        request = {"serverId": owner, "serverHash": "any", "method": method, "params": params}
        return self.run(forwardedProps={"__proxiedMCPRequest": request} | (props or {}))[-1]["result"]


@pytest.fixture
def upstream():
    tools = [
        tool("look", **READ_ONLY),
        tool("write"),
        tool("for_views", _meta={"ui": {"visibility": ["app"]}}, **READ_ONLY),
        tool("for_widgets", _meta={"openai/visibility": "private"}, **READ_ONLY),
        tool("for_model", _meta={"ui": {"visibility": ["model"]}}, **READ_ONLY),
    ]
    with ScriptedUpstream(tools) as scripted:
        yield scripted


@pytest.fixture
def server(server, people):
    servers.set_trusted(people.owner, server, trusted=True)
    return server


@pytest.fixture
def untrusted(server, people):
    servers.set_trusted(people.owner, server, trusted=False)


@pytest.fixture
def url(origin, endpoint, server):  # noqa: F811
    return f"{origin}/mcp/{endpoint.address}/agui"


@pytest.fixture
def token(people, endpoint):  # noqa: F811
    return endpoints.create_token(people.owner, endpoint, "Agent", may_chat=True)


@pytest.fixture
def agent(url, token):
    with httpx2.Client(timeout=PATIENCE_SECONDS, trust_env=False) as http:
        yield AgentClient(http, url, authorization=f"Bearer {token}")


@pytest.fixture
def page_of(url, origin, browse):  # noqa: F811
    """As the studio's page speaks for a member."""
    return lambda user: AgentClient(browse(user), url, origin=origin)
