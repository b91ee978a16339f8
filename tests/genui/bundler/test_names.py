"""A real parser judges each renaming: see renaming.js."""

import json
import subprocess
from pathlib import Path

import pytest

from genui.bundler import RUNTIME_DIR
from genui.bundler.modules import load_modules
from genui.bundler.names import export_names, shorten_names
from tests.support import needs

AWKWARD = [
    "const a=1;let[b]=[a];const{c}={c:()=>{let d;let e}};for(let i=0;;){let f}b=2;let g;if(b)b++;let h=b.let;let j;",
    "const[first,,]=[value,];while(value.const[0]){if(first);}return(each)=>async(one)=>({const:each,one,});",
    "return { value, other: value, [value]: 1, ...{ value }, nested: { value } };",
    "const { value: renamed, missing = value, ...rest } = { value, more: 1 }; return [renamed, missing, rest];",
    "const item = { get value() { return value; }, async later() {}, get: value }; return [item.value, item?.get];",
    "class Box { value = value; static of(value) { return value; } } return [new Box().value, Box.of(2)];",
    'return [`value ${value} ${JSON.stringify({ value })}`, "value", /value[/]"/.source, value / 2 / value];',
    "switch (value) { case 7: { let other; other = value; return other; } default: return { value }; }",
    "outer: for (const each of [value]) { if (each) { continue outer; } } return value ? { value } : [value];",
    "const item = { return: 14, class: 1 }; return [item.return / value, item.class / 1, { value }];",
]


def faults_in(renamings):
    needs.node_module("espree")
    command = ["node", Path(__file__).with_name("renaming.js")]
    report = subprocess.run(command, input=json.dumps(renamings), capture_output=True, text=True, check=True)
    return json.loads(report.stdout)


def renaming(source, shared):
    return {"before": source, "after": shorten_names(source, shared), "shared": shared}


def test_every_module_of_the_runtime_stays_the_same_program():
    paths = [file.relative_to(RUNTIME_DIR).as_posix() for file in RUNTIME_DIR.rglob("*.js")]
    renamings = []
    for module in load_modules(RUNTIME_DIR, paths):
        shared = [*module.exports, *(each.local_name for each in module.imports)]
        renamings.append(renaming(module.body, dict(zip(shared, export_names(), strict=False))))
    assert faults_in(renamings) == []
    assert sum(len(each["after"]) for each in renamings) < 0.85 * sum(len(each["before"]) for each in renamings)


def test_awkward_syntax_stays_the_same_program():
    assert faults_in([renaming(f"function run(value) {{ {body} }}", {}) for body in AWKWARD]) == []


@pytest.mark.parametrize(
    ("before", "after", "fault"),
    [
        ("let row; row.name", "let a; a.b", "name became b"),
        ("let row; ({ row })", "let a; ({ a })", "row became a"),
        ("let row; `row`", "let a; `a`", "row became a"),
        ("fetch()", "a()", "the global fetch became a"),
        ("let row; () => { let cell; row }", "let a; () => { let a; a }", "row and cell both became a"),
        ("let row; row", "let a; b", "row became both a and b"),
    ],
)
def test_a_wrong_renaming_is_caught(before, after, fault):
    assert fault in faults_in([{"before": before, "after": after, "shared": {}}])
