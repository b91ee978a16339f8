import json
import subprocess

import pytest
import quickjs

from genui.bundler import bundle
from genui.dialects.compact import compact
from genui.spec.catalog import COMPONENTS
from tests.support import needs

LIBRARY = "export const LIMIT = 3;\nexport function double(number) { return number * 2; }\n"


@pytest.mark.parametrize(
    "body",
    [
        "return { value, other: value, [value]: twice(LIMIT), ...{ value }, nested: { value } };",
        "const { value: renamed, missing = value, ...rest } = { value, more: 1 }; return [renamed, missing, rest];",
        "const item = { get value() { return value; }, async later() {}, get: value }; return [item.value, item?.get];",
        "class Box { value = value; static of(value) { return value; } } return [new Box().value, Box.of(2)];",
        'return [`value ${value} ${JSON.stringify({ value })}`, "value", /value[/]"/.source, value / 2 / value];',
        "switch (value) { case 7: { let other; other = value; return other; } default: return { value }; }",
        "outer: for (const each of [value]) { if (each) { continue outer; } } return value ? { value } : [value];",
        "const item = { return: 14, class: 1 }; return [item.return / value, item.class / 1, { value }];",
    ],
)
def test_shortened_code_does_the_same(tmp_path, body):
    (tmp_path / "library.js").write_text(LIBRARY)
    imports = 'import { double as twice, LIMIT } from "./library.js";'
    (tmp_path / "main.js").write_text(f"{imports}\nexport function run(value) {{ {body} }}\n")
    script = bundle("main.js", root=tmp_path).script
    shortened = compact(script, ["main.js"])
    before, after = (
        quickjs.Context().eval(f'JSON.stringify({each}["main.js"].run(7))') for each in (script, shortened)
    )
    assert before == after
    assert "number" not in shortened


def test_no_global_of_the_runtime_is_renamed():
    entries = ["shell/shell.js", "hosts/mcp-apps.js", *(f"components/{name}.js" for name in COMPONENTS)]
    script = compact(bundle(*entries).script, entries)
    command = [needs.node_module(".bin/eslint"), "--stdin", "--format", "json"]
    report = subprocess.run(command, input=script, capture_output=True, text=True, cwd=needs.ROOT, check=False)
    messages = json.loads(report.stdout)[0]["messages"]
    assert [each["message"] for each in messages if each["ruleId"] in ("no-undef", None)] == []
