import os
import sys
from dataclasses import fields

import pytest
from django.core.management import CommandError

from studio.management.commands.wrap import Command
from studio.models import Endpoint, team
from studio.secrets.tokens import WRAP_SECRET_PREFIX, new_token
from studio.wrap import options as wrap_options
from studio.wrap.folders import folder_for
from studio.wrap.options import Options, url_from_stdin
from studio.wrap.registration import Wrapped


def options(line):
    parsed = Command().create_parser("genui-studio", "wrap").parse_args(line.split())
    return Options(**{field.name: getattr(parsed, field.name) for field in fields(Options)})


@pytest.mark.parametrize(("flag", "transport"), [("sse", "sse"), ("http", "http"), ("streamable-http", "http")])
def test_a_url_takes_a_transport_and_a_token(flag, transport, monkeypatch):
    monkeypatch.setenv("MCP_UPSTREAM_BEARER_TOKEN", "second-choice")
    target = options(f"--upstream-url https://a.test/mcp --upstream-transport {flag} --upstream-token abc").target()
    assert (target.transport, target.headers) == (transport, {"Authorization": "Bearer abc"})


def test_a_server_of_a_clients_configuration_keeps_its_switched_off_tools(tmp_path, monkeypatch):
    (file := tmp_path / "config.toml").write_text(
        '[mcp_servers.shop]\nurl = "https://a.test/mcp"\nbearer_token_env_var = "SHOP"\ndisabled_tools = ["pay"]\n'
        '[mcp_servers.notes]\ncommand = "notes"'
    )
    for flags, reason in (("", "with --server: shop, notes"), ("--server shop", "needs a value for SHOP")):
        with pytest.raises(CommandError, match=reason):
            options(f"--config {file} {flags}").target()
    monkeypatch.setenv("SHOP", "abc")
    target = options(f"--config {file} --server shop").target()
    assert (target.headers, target.tools.exclude) == ({"Authorization": "Bearer abc"}, ("pay",))


def test_a_providers_usual_key_is_used_only_when_a_flag_asks_and_no_other_providers_is(monkeypatch, settings):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "theirs")
    assert options("").model_variables() == {}
    assert list(options("--model claude-x").model_variables().values()) == ["anthropic", "claude-x", "", "theirs"]
    with pytest.raises(CommandError, match="--model"):
        options("--provider anthropic").model_variables()
    settings.LLM_MODEL, settings.LLM_API_KEY = "gpt-x", "for-openai"
    for line in ("--provider anthropic --model claude-x", "--model claude-x"):
        assert options(line).model_variables()["GENUI_LLM_API_KEY"] == "theirs"
    assert options("--model gpt-y").model_variables()["GENUI_LLM_API_KEY"] == "for-openai"


def test_a_wrap_of_a_wrap_keeps_its_folder_whatever_the_secret(tmp_path):
    def folder(path):
        return folder_for(options(f"--upstream-url http://127.0.0.1:8000{path}").target(), tmp_path)

    assert folder(f"/mcp/{new_token(WRAP_SECRET_PREFIX)}") == folder("/mcp") != folder(f"/mcp/{new_token()}")


def test_a_design_system_must_exist_and_goes_with_remote_dom():
    assert options("--standard remote-dom --design-system nimbus").design_system_file()
    with pytest.raises(CommandError, match="goes with --standard remote-dom"):
        options("--design-system nimbus").design_system_file()
    with pytest.raises(CommandError, match="cannot be read"):
        options("--standard remote-dom --design-system missing.json").design_system_file()


def test_what_it_knows_without_the_models_agrees_with_them():
    assert Endpoint.Dialect.values == wrap_options.DIALECTS
    assert team.MAX_STYLE_GUIDE_LENGTH == wrap_options.MAX_STYLE_GUIDE_LENGTH


def test_stdin_gives_its_first_line_or_is_given_up_on(monkeypatch):
    monkeypatch.setattr(wrap_options, "STDIN_SECONDS", 0.05)
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        pipe.write(b"\nhttp://a.test/mcp\r\n")
        assert url_from_stdin() == "http://a.test/mcp"
        with pytest.raises(CommandError, match="No URL came"):
            url_from_stdin()


def test_the_accent_is_checked_remembered_and_removed(db, settings):
    with pytest.raises(CommandError, match='--accent: "teal" is not an accent colour'):
        options("--accent teal")
    settings.WRAPPED_ENDPOINT = "wrapped/default"
    for flag, accent in [("--accent 0F766E", "#0f766e"), ("", "#0f766e"), ("--accent=", "")]:
        Wrapped(options(f"--upstream-url https://a.test/mcp {flag}"), "")
        assert Endpoint.objects.get().shown_accent == accent
