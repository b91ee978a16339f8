import json

import pytest
from django.urls import reverse

from genui.dialects import DIALECTS
from genui.dialects.design_systems import load_design_system

FORM = {"access": "token", "policy": "approved", "dialect": "remote-dom"}


def test_an_owner_chooses_a_dialect_a_design_system_and_domains(visit, team):
    owner, endpoint = visit("owner"), team.endpoints.get()
    own = load_design_system("nimbus") | {"version": "7"}
    fields = {
        "design_system": "own",
        "own_design_system": json.dumps(own),
        "image_domains": "Img.example.com/\n*.cdn.example",
    }
    assert owner.post(f"{endpoint.get_absolute_url()}settings/", FORM | fields).status_code == 302
    endpoint.refresh_from_db()
    assert (endpoint.dialect, endpoint.design_system) == ("remote-dom", own)
    assert endpoint.image_domains == ["https://img.example.com", "https://*.cdn.example"]
    assert '<option value="own" selected>' in owner.get(f"{endpoint.get_absolute_url()}settings/").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"design_system": "own", "own_design_system": '{"version": "typed"}'}, "/mapping: Field required."),
        ({"widget_domains": "typed.example; script-src *"}, "is not a domain"),
        ({"image_domains": "typed.example *.com"}, "*.com is not a domain"),
    ],
)
def test_a_fault_is_named_and_what_was_typed_is_kept(visit, team, fields, cause):
    response = visit("owner").post(f"{team.endpoints.get().get_absolute_url()}settings/", FORM | fields)
    assert (response.status_code, cause in response.text, "typed" in response.text) == (422, True, True)
    assert team.endpoints.get().dialect == "mcp-apps"


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_workbench_names_only_what_this_version_loses(visit, tool, edit, sample, dialect):
    sample(tool, [{"name": "<b>A</b>", "n": 1}, {"name": "B", "n": 2}])
    edit(tool, "Chart", type="chart")
    page = visit("viewer").get(reverse("tool-dialects", args=["acme", tool.uid]), {"dialect": dialect}).text
    assert ("A table of its first 50 points" in page) == dialect.startswith(("a2ui", "remote-dom"))
    assert ("OpenStreetMap" in page, "<b>A" in page, "genui/" in page) == (False, False, True)
