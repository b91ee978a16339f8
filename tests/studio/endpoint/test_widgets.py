"""What an endpoint serves of widgets, be they imported or a server's own."""

import json

import pytest

from studio.actions import curation, endpoints, servers
from studio.actions.transfer import import_widget
from studio.models import Job
from tests.genui.widgets.support import WIDGET
from tests.support.clients import mcp_client
from tests.support.jobs import work
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

CDN = "https://cdn.example"


def served(client, name):
    """The config of its page, whether that has the adapter, and the domains that the host is asked to allow."""
    [resource] = client.read_resource(client.view_uri(name)).contents
    config = json.loads(resource.text.partition('id="config">')[2].partition("</script>")[0])
    return config, "McpAppsAdapter" in resource.text, resource.meta["ui"].get("csp", {}).get("resourceDomains", [])


@pytest.mark.parametrize("policy", ["approved", "latest"])
def test_an_imported_widget_and_its_domains_wait_for_a_reviewer(people, tool, endpoint, approve, url, token, policy):
    endpoints.configure_endpoint(people.owner, endpoint, policy=policy)
    version = import_widget(people.editor, tool, "a.html", WIDGET.encode(), seen_latest_id=None, domains=[CDN])
    work(Job.Kind.CHECK)
    with mcp_client(url, token) as client:
        assert served(client, "echo")[1:] == (False, [])
        approve(version)
        wait_until(lambda: served(client, "echo")[1:] == (True, [CDN]), "the endpoint to serve the widget")
        assert served(client, "echo")[0]["spec"]["root"]["html"] == WIDGET


def test_a_servers_widgets_get_the_endpoints_domains_and_names_once_it_is_trusted(people, server, endpoint, url, token):
    endpoints.configure_endpoint(people.owner, endpoint, widget_domains=[CDN])
    curation.curate_tool(people.owner, endpoint.entries.get(), name="repeat")
    with mcp_client(url, token) as client:
        assert served(client, "repeat")[1:] == (False, [])
        servers.set_trusted(people.reviewer, server, trusted=True)
        wait_until(lambda: served(client, "repeat")[1:] == (True, [CDN]), "the endpoint to run widgets")
        config = served(client, "repeat")[0]
        assert (config["widgetDomains"], config["tools"]["echo"]["name"]) == ([CDN], "repeat")
