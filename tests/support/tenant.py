"""A team of a running stack, with its own upstream, model and token, all set up through the studio's pages."""

import itertools
import re
import threading
from collections import Counter
from contextlib import contextmanager

import httpx2

from tests.support import answers
from tests.support.clients import ACCEPT, answer_in
from tests.support.model import ScriptedModel
from tests.support.upstreams import ScriptedUpstream, tool
from tests.support.waiting import PATIENCE_SECONDS, wait_until

UPSTREAM_TOKEN = "not-for-any-log"


class Tenant:
    def __init__(self, stack, operator, slug, tools=1):
        self.stack, self.operator, self.slug = stack, operator, slug
        self._definitions = [tool("echo"), *(tool(f"echo{number}") for number in range(1, tools))]
        self.pages, self.path = f"/t/{slug}/", f"/mcp/{slug}/default"
        self.url = stack.origin + self.path

    def __enter__(self):
        self.upstream, self.model = ScriptedUpstream(self._definitions, token=UPSTREAM_TOKEN), ScriptedModel()
        self.http = httpx2.Client(headers=ACCEPT, trust_env=False, timeout=PATIENCE_SECONDS)
        self.operator.submit("/new-team/", name=self.slug)
        self.submit("add-server/", name="Shop", transport="http", url=self.upstream.url, token=UPSTREAM_TOKEN)
        self.submit("model/save/", provider="compatible", base_url=self.model.base_url, name="scripted")
        self.submit("endpoints/default/settings/", access="token", policy="approved", takes_new_tools="on")
        self.token = self.new_token()
        [(self.id,)] = self.stack.query("select id from studio_team where slug = %s", self.slug)
        tools = "select t.id, uid from studio_tool t join studio_server s on s.id = server_id where team_id = %s"
        rows = self.stack.query(f"{tools} order by position", self.id)
        self._tool_ids, self.tools = [pk for pk, _ in rows], [f"tools/{uid}/" for _, uid in rows]
        return self

    def __exit__(self, *_):
        for each in (self.http, self.upstream, self.model):
            each.close()

    def submit(self, path, /, **fields):
        return self.operator.submit(self.pages + path, **fields)

    def new_token(self):
        page = self.submit("endpoints/default/tokens/", name="Test").text
        return re.search(r'id="new-token">([^<]+)', page)[1]

    def post(self, method, params=None, *, at=None, token=None, **headers):
        """Without a session: through the proxy, or `at` one web process."""
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
        headers["authorization"] = f"Bearer {token or self.token}"
        return self.http.post((at or self.stack).origin + self.path, json=message, headers=headers)

    def result(self, method, params=None, **options):
        response = self.post(method, params, **options).raise_for_status()
        return answer_of(response)["result"]

    def echo(self, text, **options):
        return self.result("tools/call", {"name": "echo", "arguments": {"text": text}}, **options)["content"][0]["text"]

    def view(self, at):
        return self.result("resources/read", {"uri": "ui://echo"}, at=at)["contents"][0]["text"]

    def refine(self, instruction, tool=0):
        self.submit(self.tools[tool] + "refine/", instruction=instruction)

    def generations(self):
        """The status and attempts of each."""
        sql = "select status, attempts from studio_job where team_id = %s and kind = 'generate' order by id"
        return self.stack.query(sql, self.id)

    def worker_of_last_generation(self):
        [(job,)] = self.stack.query("select max(id) from studio_job where team_id = %s and kind = 'generate'", self.id)
        return next(worker for worker in self.stack.workers if worker.logged(message="job started", job_id=job))

    def versions(self):
        """The number and digest of each that a model wrote."""
        sql = "select number, digest from studio_version where tool_id = any(%s) and source = 'model' order by id"
        return self.stack.query(sql, self._tool_ids)

    def generate(self, title):
        """The number and digest of a new version with this title."""
        before = len(self.versions())
        self.model.will_answer(answers.retitle(title))
        self.refine(f"Call it {title}")
        return wait_until(lambda: self.versions()[before:], "the version")[0]

    def decide(self, decision, version):
        number, digest = version
        self.submit(f"{self.tools[0]}{decision}/?version={number}", digest=digest, comment="As agreed")

    @contextmanager
    def under_load(self, clients=4):
        """Clients call through the proxy, each call with a text of its own. At the end, none has run twice."""
        load, done = Load(), threading.Event()

        def keep_calling(client):
            for text in (f"{client}-{number}" for number in itertools.count()):
                try:
                    load.answered[text] = self.echo(text)
                except Exception as error:
                    load.failed[text] = error
                if done.wait(0.02):
                    return

        threads = [threading.Thread(target=keep_calling, args=[client]) for client in range(clients)]
        for thread in threads:
            thread.start()
        try:
            load.wait_for_more()
            yield load
            load.wait_for_more()
        finally:
            done.set()
            for thread in threads:
                thread.join()
        runs = Counter(call["arguments"]["text"] for call in self.upstream.calls)
        assert max(runs.values()) == 1
        assert {text: answer for text, answer in load.answered.items() if answer != text} == {}


class Load:
    def __init__(self):
        self.answered, self.failed = {}, {}

    def wait_for_more(self, calls=30):
        wanted = len(self.answered) + calls
        wait_until(lambda: len(self.answered) >= wanted, "calls to be answered")


def answer_of(response):
    is_stream = response.headers["content-type"].startswith("text/event-stream")
    return answer_in(response) if is_stream else response.json()
