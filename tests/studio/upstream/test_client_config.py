import json
from pathlib import Path

import pytest

from studio.upstream.client_config import InvalidConfigError, decode, read_config
from studio.upstream.client_config.display import secret_placeholders, shown_address, shown_settings
from studio.upstream.target import HttpTarget, StdioTarget

URL = "https://shop.test/mcp"
HOME = str(Path.home())
SHOP = {"shop": {"url": URL}}


def entry(**settings):
    [found] = read_config(json.dumps({"mcpServers": {"one": settings}}))
    return found


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"mcpServers": SHOP, "globalShortcut": ""}),
        json.dumps({"servers": SHOP, "inputs": []}),
        json.dumps({"editor.fontSize": 14, "mcp": {"servers": SHOP}}),
        json.dumps({"mcpServers": SHOP, "projects": {"/a": {"mcpServers": SHOP}, "/b": {"mcpServers": {}}}}),
        json.dumps(SHOP),
        f'"shop": {{"url": "{URL}"}}, // mine',
        f"Add this:\n```json\n{json.dumps({'mcpServers': SHOP})}\n```\n",
        f'\ufeff// Mine\r\n{{"servers": {{/* work */ "shop": {{"url": "{URL}",}},}},}}',
        f'a = 1\r\n[mcp_servers.shop] # Mine\r\nurl = "{URL}"\r\n[mcp_servers.shop.tools.pay]\r\nb = 2',
        json.dumps({"mcp": {"shop": {"type": "remote", "url": URL}}, "permission": "ask"}),
        json.dumps({"theme": "One", "context_servers": SHOP}),
    ],
    ids=["claude", "vs code", "settings", "projects", "bare", "piece", "fenced", "by hand", "codex", "opencode", "zed"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_clients_layout_is_read(text, encoding):
    assert [(each.name, each.target({})) for each in read_config(decode(text.encode(encoding)))] == [
        ("shop", HttpTarget("http", URL))
    ]


@pytest.mark.parametrize(
    ("settings", "target"),
    [
        ({"type": "streamable-http", "url": "https://a.test/sse"}, HttpTarget("http", "https://a.test/sse")),
        ({"url": "https://a.test/sse/?k=1"}, HttpTarget("sse", "https://a.test/sse/?k=1")),
        (
            {"command": "npx -y memory", "env": {"PORT": 1, "X": None}},
            StdioTarget("npx", ["-y", "memory"], {"PORT": "1"}),
        ),
        (
            {"command": "cmd", "args": ["/c", "npx", "memory"], "cwd": "/srv"},
            StdioTarget("npx", ["memory"], {}, "/srv"),
        ),
        ({"command": "/My Apps/server"}, StdioTarget("/My Apps/server")),
        ({"command": ["bun", "x"], "environment": {"A": "b"}}, StdioTarget("bun", ["x"], {"A": "b"})),
        ({"command": {"path": "bun", "args": ["x"], "env": {"A": "b"}}}, StdioTarget("bun", ["x"], {"A": "b"})),
        ({"command": "bun", "env_vars": ["A"]}, StdioTarget("bun", [], {"A": "${A}"})),
        (
            {"url": URL, "bearer_token_env_var": "T", "http_headers": {"A": "b"}, "env_http_headers": {"C": "D"}},
            HttpTarget("http", URL, {"A": "b", "C": "${D}", "Authorization": "Bearer ${T}"}),
        ),
        (
            {"command": "~/bin/x", "args": ["~/a", "--in=~/b", "a~/c", "~d"], "env": {"E": "~/e"}, "cwd": "~"},
            StdioTarget(f"{HOME}/bin/x", [f"{HOME}/a", f"--in={HOME}/b", "a~/c", "~d"], {"E": f"{HOME}/e"}, HOME),
        ),
        ({"command": "ssh", "args": ["box", "~/server"]}, StdioTarget("ssh", ["box", "~/server"])),
        *(
            ({"command": f"npx {line} --header A:b"}, HttpTarget("http", URL, {"A": "b"}))
            for line in (
                f"--registry https://npm.test mcp-remote {URL} 3334",
                f"-p mcp-remote@1 --registry https://npm.test mcp-remote --allow-http {URL}",
                f"mcp-remote --resource https://other.test {URL}",
            )
        ),
        ({"command": f"docker run mcp-remote {URL}"}, StdioTarget("docker", ["run", "mcp-remote", URL])),
        (
            {
                "command": "npx",
                "args": ["mcp-remote@latest", URL, "--header", "Authorization:${AUTH}"],
                "env": {"AUTH": "Bearer x"},
            },
            HttpTarget("http", URL, {"Authorization": "Bearer x"}),
        ),
    ],
)
def test_an_entry_becomes_the_target_that_it_means(settings, target):
    assert entry(**settings).target({}) == target


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("${KEY}", "KEY"),
        ("${env:KEY}", "KEY"),
        ("${input:api-key}", "api-key"),
        ("$API_KEY", "API_KEY"),
        ("<YOUR_TOKEN>", "YOUR_TOKEN"),
        *((name, name) for name in ("your-api-key-here", "YOUR_GITHUB_PAT", "ghp_your_token", "API_KEY_HERE")),
        *((written, "MY_TOKEN") for written in ("{{MY_TOKEN}}", "{{ MY_TOKEN }}", "{env:MY_TOKEN}", "[MY_TOKEN]")),
        ("%TOKEN%", "TOKEN"),
        ("{file:~/.key}", "file:~/.key"),
    ],
)
def test_a_placeholder_is_asked_for_and_never_read_from_the_environment(written, name, monkeypatch):
    monkeypatch.setenv(name, "the studio's")
    found = entry(url=URL, headers={"Authorization": f"Bearer {written}"})
    assert [each.name for each in found.placeholders] == [name]
    assert found.target({}).headers == {"Authorization": f"Bearer {written}"}
    assert found.target({name: "typed\nX-Other: 1"}).headers == {"Authorization": "Bearer typed X-Other: 1"}


def test_what_only_looks_like_a_placeholder_is_left_alone():
    arguments = ["--format={{.Name}}", "a%C3%A9%20b", '{"env":{"A_B":1}}', "[A-Z]", "yourself", "get-your-guide"]
    assert entry(command="x", args=arguments).placeholders == []


def zed(everything, **tools):
    profile = {"enable_all_context_servers": everything, "context_servers": {"shop": {"tools": tools}}}
    return {"agent": {"default_profile": "mine", "profiles": {"mine": profile}}}


@pytest.mark.parametrize(
    ("settings", "elsewhere", "taken"),
    [
        ({"alwaysAllow": ["find"], "disabledTools": [], "tools": ["*"]}, {}, "find pay pay_all"),
        ({"disabledTools": ["pay"]}, {}, "find pay_all"),
        ({"includeTools": ["find", "pay"], "excludeTools": ["pay"]}, {}, "find"),
        ({"enabled_tools": ["pay*"], "disabled_tools": ["pay_all"]}, {}, "pay"),
        ({"includeTools": []}, {}, ""),
        ({"tools": ["find", "pay"], "allowedTools": ["pay*"]}, {}, "pay"),
        ({"command": f"npx mcp-remote {URL} --ignore-tool *_ALL --ignore-tool=find"}, {}, "pay"),
        ({}, {"tools": {"shop_pay*": False, "bank*": False, "write": False}}, "find"),
        ({}, {"tools": {"sh*": False, "shop_find": True}}, "find"),
        ({}, {"permission": {"*_pay": "deny", "shop_find": "ask"}}, "find pay_all"),
        ({}, {"permissions": {"deny": ["mcp__shop__pay", "mcp__bank", "Bash(rm:*)"]}}, "find pay_all"),
        ({}, zed(True, pay=False), "find pay_all"),
        ({}, zed(False, find=True, pay=False), "find"),
    ],
)
def test_tools_that_were_switched_off_stay_off(settings, elsewhere, taken):
    [found] = read_config(json.dumps({"mcpServers": {"shop": {"url": URL} | settings}} | elsewhere))
    assert list(filter(found.target({}).tools.allows, ["find", "pay", "pay_all"])) == taken.split()
    assert found.is_disabled == (not taken)


def test_only_secrets_are_hidden():
    key = "a1" * 10
    arguments = ["--config", "/etc/shop.json", "--api-key", "short", "--author=ada", "-e", "DB_PASSWORD=hunter2", key]
    arguments += ["postgres://ada:hunter2@db/orders", '{"apiKey":"hunter2"}', "<folder>", "--token", "<yours>"]
    program = entry(
        command="shop", args=arguments, env={"REGION": "eu-west-1", "GH_PAT": "abc", "KEY_FILE": "/etc/key"}
    )
    assert shown_address(program) == (
        "shop --config /etc/shop.json --api-key ••• --author=ada -e DB_PASSWORD=••• ••• "
        'postgres://ada:•••@db/orders {"apiKey":"•••"} <folder> --token <yours>'
    )
    assert shown_settings(program) == ["REGION=eu-west-1", "GH_PAT=•••", "KEY_FILE=/etc/key"]
    assert secret_placeholders(program) == {"yours"}
    remote = entry(url=f"https://a.test/github/{key}/mcp?team=blue&key=abc", headers={"Authorization": "Bearer ${A}"})
    assert shown_address(remote) == "https://a.test/github/•••/mcp?team=blue&key=•••"
    assert (shown_settings(remote), secret_placeholders(remote)) == (["Authorization: Bearer ${A}"], {"A"})


def test_a_default_stands_unless_a_value_is_given():
    found = entry(url="${BASE:-https://shop.test}/mcp", headers={"X-Key": "pa$$WORD"})
    assert [each.name for each in found.placeholders] == ["BASE"]
    assert [found.target(values).url for values in ({}, {"BASE": "https://b.test"})] == [URL, "https://b.test/mcp"]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"url": "ftp://a.test"},
        {"url": URL, "type": "ws"},
        {"command": "a", "args": "b"},
        {"command": "a", "env": ["b"]},
        {"command": "a\0"},
        {"command": " "},
        {"command": "a", "disabledTools": {"pay": True}},
    ],
)
def test_a_faulty_entry_is_explained_and_costs_no_other(settings):
    faulty, shop = read_config(json.dumps({"mcpServers": {"faulty": settings} | SHOP}))
    assert (faulty.template, len(faulty.notes), shop.template.url) == (None, 1, URL)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"mcpServers": {\n  "a": “hunter2”}}', "Line 2, column 8"),
        ("[mcp_servers.a]\ncommand = hunter2", "Line 2, column 11 is not TOML"),
        (" ", "is empty"),
        ("[]", "lists no server"),
        ("[" * 100_000, "nested too deeply"),
        (json.dumps({"servers": {str(n): {"url": URL} for n in range(101)}}), "more than 100"),
    ],
    ids=["syntax", "toml", "blank", "empty", "depth", "size"],
)
def test_a_faulty_file_is_explained_without_its_text(text, reason):
    with pytest.raises(InvalidConfigError, match=reason) as error:
        read_config(text)
    assert "hunter2" not in str(error.value)
