"""The accent colour, from the settings pages to the pages of views."""

from django.urls import reverse

from genui.accent import accent_style
from studio.gateway.snapshot import load_snapshot
from studio.models import AuditEntry

TEAL, PLUM = "#0f766e", "#7e22ce"


def served(endpoint):
    """The page of each view that the endpoint links to, by its URI."""
    return {uri: page.html for uri, (_, page) in load_snapshot(endpoint.address).linked.items()}


def test_the_teams_colour_reaches_every_page_and_an_endpoint_can_replace_it(visit, team, tool):
    owner, endpoint = visit("owner"), team.endpoints.get()
    team.endpoints.update(offers_builder_tools=True)
    plain = served(endpoint)
    owner.post(reverse("team-settings", args=[team.slug]), {"name": team.name, "accent": "0F766E"})
    assert f'value="{TEAL}"' in owner.get(reverse("team-settings", args=[team.slug])).text
    teal = served(endpoint)
    assert len(teal) == len(plain) > 1
    assert not teal.keys() & plain.keys()
    export = reverse("export-page", args=[team.slug, tool.uid])
    shown = [
        owner.get(reverse("tool-view", args=[team.slug, tool.uid])).json()["html"],
        owner.get(reverse("gallery-example", args=[team.slug, 0])).json()["html"],
        owner.get(reverse("playground-form", args=[team.slug, endpoint.slug]), {"tool": "echo"}).json()["html"],
        owner.get(export).text,
    ]
    assert all(accent_style(TEAL) in html for html in [*teal.values(), *shown])

    settings = {"access": "token", "policy": "approved", "accent": PLUM}
    owner.post(reverse("endpoint-configure", args=[team.slug, endpoint.slug]), settings)
    assert all(accent_style(PLUM) in html for html in [*served(endpoint).values(), owner.get(export).text])
    audited = AuditEntry.objects.filter(action__endswith=".configure").order_by("pk")
    assert [entry.details["accent"] for entry in audited] == [TEAL, PLUM]


def test_a_wrong_colour_is_explained_and_nothing_is_saved(visit, team):
    response = visit("owner").post(reverse("team-settings", args=[team.slug]), {"name": "Other", "accent": "<b>red"})
    assert "&quot;&lt;b&gt;red&quot; is not an accent colour" in response.text
    team.refresh_from_db()
    assert (team.name, team.accent) == ("Acme", "")
