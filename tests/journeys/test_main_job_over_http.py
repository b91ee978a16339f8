"""The main job with nothing but Python installed: the pages over HTTP, a real worker, and the official MCP client."""

import json
import re

import pytest

from tests.support import answers
from tests.support.clients import MODES, mcp_client, post
from tests.support.model import ScriptedModel
from tests.support.product import Product, Visitor
from tests.support.upstreams import TIME_SERVER
from tests.support.waiting import wait_until

TOOL = "get_current_time"


@pytest.mark.quick
def test_register_refine_approve_and_use(tmp_path):
    with (
        ScriptedModel() as model,
        Product(tmp_path, "serve", "--port", "0", "--web-processes", "2", settings=model.settings) as product,
        Visitor(product) as visitor,
    ):
        # 1. Create the first account, and add a server.
        visitor.set_up(product.url)
        visitor.submit("/t/acme/add-server/", name="Clock", transport="stdio", command=TIME_SERVER)
        tool = visitor.tool_path(TOOL)

        # 2. Run its tool, and keep the result as a sample.
        arguments = json.dumps({"timezone": "Asia/Tokyo"})
        result = visitor.submit(tool + "call/", name=TOOL, arguments=arguments).text
        visitor.submit(tool + "samples/", name="Tokyo", arguments=arguments, result=result)

        # 3. An instruction becomes a version, which the endpoint does not serve yet.
        model.will_answer(answers.retitle("World clock"))
        visitor.submit(tool + "refine/", instruction="Call it a world clock")

        def approval_form():
            pages = (visitor.get(tool, params={"version": number}).text for number in (1, 2))  # One may be a design.
            page = next((page for page in pages if "World clock" in page), "")
            return re.search(r'action="([^"]+/approve/[^"]*)".*?>Approve version', page, re.DOTALL)

        form = wait_until(approval_form, "the model's version")
        assert "Asia/Tokyo" in model.prompts[0]
        url = f"{product.origin}/mcp/acme/default"
        assert post(url).status_code == 401
        tokens = visitor.submit("/t/acme/endpoints/default/tokens/", name="Laptop").text
        token = re.search(r'id="new-token">([^<]+)', tokens)[1]
        with mcp_client(url, token) as client:
            assert "World clock" not in client.view(TOOL)

        # 4. Once it is approved, clients of both revisions get the view, and the tool's own result.
        visitor.submit(form[1], **dict(re.findall(r'name="(?!csrf)(\w+)" value="([^"]*)"', form[0])))
        for revision in MODES:
            with mcp_client(url, token, revision) as client:
                wait_until(lambda: "World clock" in client.view(TOOL), "the approved view")
                assert json.loads(client.text_of(TOOL, timezone="America/Lima"))["timezone"] == "America/Lima"

        def is_served_everywhere():
            """Each request has a connection of its own, so that both web processes get some."""
            read = {"uri": f"ui://{TOOL}"}
            return all("World clock" in post(url, token, "resources/read", read).text for _ in range(12))

        wait_until(is_served_everywhere, "every web process to serve it")
        assert "Traceback" not in product.stderr
