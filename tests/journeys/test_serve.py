"""`serve` as a process: how it starts, stops and recovers."""

import socket
from urllib.parse import urlsplit

import psutil
import pytest

from tests.support import answers
from tests.support.loopback import free_port
from tests.support.model import ScriptedModel
from tests.support.product import Product, Visitor, is_alive
from tests.support.upstreams import ScriptedUpstream
from tests.support.waiting import wait_until


def test_it_starts_safely_and_its_children_end_on_ctrl_c_or_when_it_is_killed(tmp_path):
    with Product(tmp_path, "serve", "--demo", "--port", "0") as product, Visitor(product) as visitor:
        sockets = psutil.Process(product.process.pid).net_connections()
        assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
        assert "DEBUG" not in visitor.get("/no/such/page").text
        visitor.set_up(product.url)
        answer = visitor.submit(visitor.tool_path("exchange_rates") + "call/", name="exchange_rates", arguments="{}")
        assert answer.json()["isError"]
        children = product.descendants()
        assert len(children) == 3  # Daphne, the worker and the demo server.
        assert product.press_ctrl_c() == 0
        wait_until(lambda: not any(map(is_alive, children)), "the children to end")
        assert "Traceback" not in product.stderr
        assert "py.warnings" not in product.stderr
        cookies, port = visitor.cookies, urlsplit(product.url).port

    with Product(tmp_path, "serve", "--demo", "--port", str(port)) as product, Visitor(product) as visitor:
        assert "/setup/" not in product.stdout
        visitor.cookies = cookies  # They are still good, so the generated secret was kept.
        assert visitor.get("/t/acme/tools/").text.count(">list_orders<") == 1
        children = psutil.Process(product.process.pid).children()
        assert len(children) == 2
        product.process.kill()
        wait_until(lambda: not any(map(is_alive, children)), "the children to end")


def test_a_job_survives_the_killing_of_its_worker_and_of_the_web_process(tmp_path):
    with (
        ScriptedModel() as model,
        ScriptedUpstream() as upstream,
        Product(tmp_path, "serve", "--port", "0", settings=model.settings | {"JOB_LEASE_SECONDS": 3}) as product,
        Visitor(product) as visitor,
    ):
        visitor.set_up(product.url)
        visitor.submit("/t/acme/add-server/", name="Shop", transport="http", url=upstream.url)
        tool = visitor.tool_path("echo")
        visitor.submit(tool + "refine/", instruction="Make it calmer")
        wait_until(lambda: model.requests, "the first attempt")
        for child in psutil.Process(product.process.pid).children():
            child.kill()
        wait_until(lambda: len(model.requests) == 2, "the second attempt")
        model.will_answer(answers.retitle("Calm"), answers.retitle("Calm"))
        wait_until(lambda: "Approve version 1" in visitor.get(tool).text, "the version")
        assert visitor.get(tool, params={"version": 2}).status_code == 404
        assert "The worker ended with code -9" in product.stderr


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Product(tmp_path, "serve", "--port", str(port)) as product:
            assert product.wait() == 1
    assert f"Cannot listen on 127.0.0.1:{port}: Address already in use" in product.stderr


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("PUBLIC_URL", "studio.example", "GENUI_PUBLIC_URL must be a URL"),
        ("DATABASE_URL", "postgres://genui:hunter2@127.0.0.1:{port}/genui", "Check GENUI_DATABASE_URL"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}/0", "Check GENUI_REDIS_URL"),
    ],
)
def test_a_bad_setting_stops_it_with_the_cause(tmp_path, name, value, message):
    with Product(tmp_path, "serve", "--port", "0", settings={name: value.format(port=free_port())}) as product:
        assert product.wait() == 1
    assert message in product.stderr
    assert "Traceback" not in product.stderr
    assert "hunter2" not in product.stderr
