import json
import shlex

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from studio.actions.connections import disconnect, record_connection
from studio.actions.servers import add_server
from studio.models import Job, Server, Tool, Version
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget, OAuthSettings, StdioTarget
from tests.support.upstreams import REMEMBERING_SERVER, ScriptedUpstream

ADD_SERVER, IMPORT, EDIT = "/t/acme/add-server/", "/t/acme/import-servers/", "/t/acme/servers/shop/edit/"
CONFIG = {
    "mcpServers": {
        "shop": {
            "url": "https://shop.test/mcp",
            "headers": {"Authorization": "Bearer ${TOKEN}", "X-Key": "in-the-file"},
        },
        "local": {"command": "npx", "args": ["-y", "server", "--api-key", "in-the-file"]},
    }
}


@pytest.mark.django_db(transaction=True)
def test_a_wrong_token_keeps_the_form_and_the_right_one_is_never_shown_again(as_operator):
    with ScriptedUpstream(token="right-token") as upstream:
        form = {"name": "Shop", "transport": "http", "url": upstream.url, "headers": "X-Team: blue-team"}
        refused = as_operator.post(ADD_SERVER, form | {"token": "wrong-token"})
        assert refused.status_code == 422
        for kept in ("refused the credentials", upstream.url, "wrong-token", "X-Team: blue-team"):
            assert kept in refused.text
        assert not Server.objects.exists()
        page = as_operator.post(ADD_SERVER, form | {"token": "right-token"}, follow=True).text
    assert upstream.requests[-1].headers["x-team"] == "blue-team"
    assert "found 1 tool." in page
    server = Server.objects.get()
    admin_page = as_operator.get(reverse("admin:studio_server_change", args=[server.pk])).text
    for secret in ("right-token", "blue-team", server.encrypted_target):
        assert secret not in page + admin_page


@pytest.mark.django_db(transaction=True)
def test_an_owner_can_neither_start_a_program_nor_reach_loopback(client, people, upstream, tmp_path):
    client.force_login(people.owner)
    program = {"name": "A", "transport": "stdio", "command": f"touch {tmp_path}/ran"}
    assert "Only operators may add stdio servers" in client.post(ADD_SERVER, program).text
    assert "private address" in client.post(ADD_SERVER, {"name": "A", "transport": "http", "url": upstream.url}).text
    assert (list(tmp_path.iterdir()), upstream.requests, Server.objects.count()) == ([], [], 0)


@pytest.mark.django_db(transaction=True)
def test_an_edit_keeps_what_is_left_empty_and_never_takes_a_secret_elsewhere(visit, people, team, upstream):
    with ScriptedUpstream(token="first-token") as shop:
        headers = {"authorization": "Bearer first-token", "X-Team": "blue"}
        server = add_server(people.operator, team, "Shop", HttpTarget("http", shop.url, headers), Listing(shop.tools))
        client, form = visit("editor"), {"name": "Store", "transport": "http"}
        assert "first-token" not in client.get(EDIT).text
        assert client.post(EDIT, form).status_code == 302
        assert shop.requests == []

        assert "is for another URL" in client.post(EDIT, form | {"url": upstream.url}).text
        assert "private address" in client.post(EDIT, form | {"url": upstream.url, "forget": "on"}).text
        assert upstream.requests == []

        shop.token = "second-token"
        assert "refused the credentials" in client.post(EDIT, form | {"token": "mistyped"}).text
        assert client.post(EDIT, form | {"token": "second-token"}).status_code == 302
    server.refresh_from_db()
    assert (server.name, server.read_target().headers) == (
        "Store",
        {"X-Team": "blue", "Authorization": "Bearer second-token"},
    )


@pytest.mark.django_db(transaction=True)
def test_an_owner_may_rename_a_program_but_not_change_it(visit, people, team):
    server = add_server(people.operator, team, "Shop", target := StdioTarget("shop", ["--fast"]), Listing([]))
    visit("owner").post(EDIT, {"name": "Store", "transport": "stdio", "command": "other"})
    server.refresh_from_db()
    assert (server.name, server.read_target()) == ("Store", target)


def test_an_import_shows_a_preview_without_secrets_and_asks_for_the_missing_ones(visit):
    client = visit("owner")
    preview = client.post(IMPORT, {"file": SimpleUploadedFile("mcp.json", json.dumps(CONFIG).encode("utf-16"))})
    assert "Only an operator may add this server" in preview.text
    assert "in-the-file" not in preview.text
    choices = {"sealed": preview.context["sealed"], "server0": "on", "server1": "on"}
    assert "Fill this in" in client.post(IMPORT, choices).text
    assert not Server.objects.exists()

    assert "Added 1 server." in client.post(IMPORT, choices | {"value0_0": "typed"}, follow=True).text
    headers = {"Authorization": "Bearer typed", "X-Key": "in-the-file"}
    assert Server.objects.get().read_target() == HttpTarget("http", "https://shop.test/mcp", headers)
    assert Job.objects.get().kind == Job.Kind.DISCOVER
    assert "has this server already" in client.post(IMPORT, {"text": json.dumps(CONFIG)}).text


@pytest.mark.django_db(transaction=True)
def test_an_imported_programs_folder_and_switched_off_tools_outlast_an_edit(as_operator, team, tmp_path):
    shop = {"command": shlex.split(REMEMBERING_SERVER), "cwd": str(tmp_path), "disabledTools": ["exit", "c*"]}
    preview = as_operator.post(IMPORT, {"text": json.dumps({"mcpServers": {"shop": shop}})})
    assert "switched off: exit, c*." in preview.text
    as_operator.post(IMPORT, {"sealed": preview.context["sealed"], "server0": "on"})
    assert f'value="{tmp_path}"' in as_operator.get(EDIT).text

    def edit(**fields):
        page = as_operator.post(EDIT, {"name": "Shop", "transport": "stdio"} | fields, follow=True).text
        names = Tool.objects.filter(removed_at=None).values_list("name", flat=True)
        return Server.objects.get().read_target().directory, sorted(names), "switched off: exit" in page

    assert edit(command=f"{REMEMBERING_SERVER} --new") == (str(tmp_path), ["ask", "hold"], True)
    assert edit(directory="", exclude_tools="exit\r\nhold") == ("", ["ask", "count", "cut"], True)


def test_a_bad_import_is_explained_and_kept(as_operator, server):
    response = as_operator.post(IMPORT, {"text": '{"mcpServers": {\n"a" {}}}'})
    assert (response.status_code, "Line 2, column 5" in response.text, "mcpServers" in response.text) == (
        422,
        True,
        True,
    )
    assert as_operator.post(IMPORT, {"sealed": server.encrypted_target}).status_code == 400


def test_removal_says_what_will_go_and_takes_the_name(as_operator, register, upstream, tool, edit, approve, sample):
    approve(edit(tool, "Ours"))
    sample(tool, {"a": 1})
    other = register(upstream, "Bank").tools.get()
    edit(other, "Linked", type="button", label="Go", tool="shop/echo")
    page = as_operator.get(url := "/t/acme/servers/shop/remove/").text
    assert all(loss in page for loss in ("1 tool,", "1 of them approved", "1 sample", other.get_absolute_url()))
    assert as_operator.post(url, {"name": "Bank"}).status_code == 422
    as_operator.post(url, {"name": "Shop"})
    assert (list(Tool.objects.all()), Version.objects.get().tool) == ([other], other)


def test_a_paused_server_is_left_alone(as_operator, server):
    as_operator.post(server.get_absolute_url() + "pause/", {"paused": "yes"})
    assert "Resume it first" in as_operator.post(server.get_absolute_url() + "refresh/", follow=True).text
    assert not Job.objects.exists()


@pytest.mark.parametrize("holder", ["team", "user"])
def test_a_server_is_not_healthy_once_the_account_that_lists_its_tools_is_gone(holder, visit, people, team):
    target = HttpTarget("http", "https://shop.test/mcp", oauth=OAuthSettings(holder))
    server, client = add_server(people.editor, team, "Shop", target, Listing([])), visit("viewer")
    for user in (people.owner, people.editor):
        record_connection(user, server)
    assert "Healthy" in client.get("/t/acme/servers/").text
    disconnect(people.editor, server)
    assert "Needs a sign-in" in client.get("/t/acme/servers/").text
    assert "Its account is not connected." in client.get("/t/acme/").text
