import io

import pytest
from django.core.management import CommandError, call_command

from studio.apply.file import ServerPlan
from studio.models import AuditEntry, Endpoint, Server, Team, Tool
from tests.support.upstreams import ScriptedUpstream, tool

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

PLAN = """
team = "north"
[servers.shop]
url = "${SHOP_URL}"
token = "${SHOP_TOKEN}"
timeout_seconds = 30
shared = true
[endpoints.support]
access = "oauth"
shares = ["shop"]
[endpoints.support.tools."shop/echo"]
name = "say"
fixed = { text = "$${kept}" }
"""


@pytest.fixture
def apply(tmp_path, monkeypatch):
    def apply(plan, *flags):
        (file := tmp_path / "plan.toml").write_bytes(plan.replace("\n", "\r\n").encode("utf-8-sig"))
        call_command("apply", file, *flags, stdout=(output := io.StringIO()), stderr=output)
        return output.getvalue()

    with ScriptedUpstream([tool("echo"), tool("other")], token="shop-secret") as shop:
        monkeypatch.setenv("SHOP_URL", shop.url)
        monkeypatch.setenv("SHOP_TOKEN", "shop-secret")
        apply.upstream = shop
        yield apply


def served():
    return list(
        Endpoint.objects.get(slug="support").entries.filter(is_included=True).values_list("name", "fixed_arguments")
    )


def test_a_dry_run_says_what_a_run_does_and_a_second_run_does_nothing(apply):
    foreseen = apply(PLAN, "--dry-run")
    assert not Team.objects.exists()
    done = apply(PLAN)
    assert foreseen.splitlines()[:-1] == done.splitlines()[:-1]
    assert ("server.add shop" in done, "shop-secret" in done) == (True, False)
    assert (served(), Server.objects.get().timeout_seconds) == ([("say", {"text": "${kept}"})], 30)
    assert Server.objects.get().is_shared
    entries = AuditEntry.objects.count()
    assert (apply(PLAN), AuditEntry.objects.count()) == ("Nothing to change.\n", entries)


@pytest.mark.database_engine
def test_an_endpoint_serves_just_what_the_file_names(apply):
    apply(PLAN)
    apply(PLAN.partition("[endpoints.support.tools")[0] + '[endpoints.support.tools."shop/other"]')
    assert served() == [("other", {})]


@pytest.mark.database_engine
def test_a_file_describes_an_app_and_puts_it_on_an_endpoint(apply):
    plan = PLAN + '[apps.desk]\ndescription = "The desk."\n[endpoints.support.apps.desk]\nname = "help"\n'
    assert "app.create desk" in apply(plan)
    assert (sorted(served())[0], apply(plan)) == (("help", {}), "Nothing to change.\n")
    apply(plan.replace("The desk.", "The help desk."))
    assert Tool.objects.get(name="desk").accepted["description"] == "The help desk."
    with pytest.raises(CommandError, match='There is no app "dask"'):
        apply(plan.replace("support.apps.desk", "support.apps.dask"))


@pytest.mark.database_engine
def test_a_later_run_accepts_only_the_new_tools_that_the_file_names(apply):
    everything = PLAN + '[endpoints.support.tools."shop/*"]\n'
    apply(everything)
    apply.upstream.tools = [tool("echo", description="Changed"), tool("other"), tool("named"), tool("unnamed")]
    assert "wait for a reviewer" in apply(everything + '[endpoints.support.tools."shop/named"]')
    assert [each.name for each in Server.objects.get().tools.all() if not each.is_accepted] == ["echo", "unnamed"]


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ("${SHOP_TOKEN}", "${NO_SUCH}", "variable NO_SUCH"),
        ("${SHOP_TOKEN}", "wrong-token", "servers.shop: The server refused the credentials"),
        ("timeout_seconds", "timeout", "servers.shop.timeout: Extra inputs"),
        ("shop/echo", "shop/eko", 'no tool "eko"'),
        ("shared = true", 'exclude_tools = ["e*"]', 'no tool "echo"'),
        ("text =", "txt =", "no argument txt"),
        ('"$${kept}"', "7", "value of text does not fit"),
        ("shared = true", "shared = true\nstateful = true", "servers.shop: shop is marked as stateful"),
        ('= "north"', "= north", "line 2"),
    ],
)
def test_a_fault_is_named_and_nothing_is_stored(apply, right, wrong, reason):
    with pytest.raises(CommandError, match=reason):
        apply(PLAN.replace(right, wrong))
    assert not Team.objects.exists()


def test_accent_colours_are_set_and_the_teams_stays_if_it_is_left_out(apply):
    with pytest.raises(CommandError, match='accent: "teal" is not an accent colour'):
        apply('team = "north"\naccent = "teal"')
    done = apply('team = "north"\naccent = "#F80"\n[endpoints.support]\naccent = "#0f766e"')
    assert "team.configure north (accent: #ff8800)" in done
    assert Endpoint.objects.get(slug="support").shown_accent == "#0f766e"
    apply('team = "north"\n[endpoints.support]')
    assert Endpoint.objects.get(slug="support").shown_accent == "#ff8800"


def test_a_programs_folder_may_start_at_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", "/home/ada")
    assert ServerPlan(command="npm start", cwd="~/shop").target().directory == "/home/ada/shop"
    assert ServerPlan(command="npm start").target().directory == ""


def test_it_says_why_no_caller_would_get_the_ui_tools(apply):
    plan = 'team = "acme"\n[endpoints.support]\noffers_ui_tools = true\n'
    assert "endpoints.support: Only a token that edits views gets the _ui_* tools. There is no such" in apply(plan)
    assert "_ui_" not in apply(plan + 'access = "oauth"\n').replace("offers_ui_tools", "")
