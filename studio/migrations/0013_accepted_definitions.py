from typing import Any

from django.db import migrations, models

import studio.models.fields
from genui.definitions import search_text_of


def accept_what_is_stored(apps: Any, schema_editor: Any) -> None:
    """Everything is accepted, except a change that an endpoint was already holding back."""
    tools, offerings = (apps.get_model("studio", name).objects for name in ("Tool", "Offering"))
    for server in apps.get_model("studio", "Server").objects.filter(offering=None):
        offerings.create(server=server, lists={})
    offerings.update(acceptance="accepted")
    for pk in list(tools.values_list("pk", flat=True)):
        tool = tools.filter(pk=pk)
        tool.update(acceptance="accepted", search_text=search_text_of(tool.get().definition))
    holding = apps.get_model("studio", "EndpointTool").objects.exclude(held=None).order_by("-held")
    for pk, body in holding.values_list("tool", "held__body"):  # The oldest definition comes last, and stays.
        tools.filter(pk=pk).update(acceptance="waiting", held=body)


def step_back_from_unapproved_code(apps: Any, schema_editor: Any) -> None:
    """Code now waits for approval under `latest` too. Meanwhile, the version that it was made from is the latest."""
    waiting = apps.get_model("studio", "Tool").objects.filter(latest__standing__holds_code=True)
    for tool in waiting.exclude(latest__standing__state="approved"):
        while tool.latest and tool.latest.standing.holds_code and tool.latest.standing.state != "approved":
            tool.latest = tool.latest.parent
        tool.save(update_fields=["latest"])
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


class Migration(migrations.Migration):
    dependencies = [
        ("studio", "0012_shared_connections_and_refusals"),
    ]

    operations = [
        migrations.AddField(
            model_name="checkreport",
            name="misgivings",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="Faults that new samples showed in a served version, which stays served.",
            ),
        ),
        migrations.AddField(
            model_name="offering",
            name="acceptance",
            field=models.CharField(
                choices=[("accepted", "Accepted"), ("waiting", "Not accepted yet"), ("declined", "Declined")],
                default="waiting",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="offering",
            name="held",
            field=studio.models.fields.VerbatimJSONField(
                blank=True, default=dict, help_text="What was last accepted, while the present is not."
            ),
        ),
        migrations.AddField(
            model_name="offering",
            name="is_announced",
            field=models.BooleanField(default=False, help_text="Whether the team's webhook was told of the wait."),
        ),
        migrations.AddField(
            model_name="tool",
            name="acceptance",
            field=models.CharField(
                choices=[("accepted", "Accepted"), ("waiting", "Not accepted yet"), ("declined", "Declined")],
                default="waiting",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="tool",
            name="held",
            field=studio.models.fields.VerbatimJSONField(
                blank=True, default=dict, help_text="What was last accepted, while the present is not."
            ),
        ),
        migrations.AddField(
            model_name="tool",
            name="is_announced",
            field=models.BooleanField(default=False, help_text="Whether the team's webhook was told of the wait."),
        ),
        migrations.AddField(
            model_name="tool",
            name="mark",
            field=models.CharField(
                blank=True,
                choices=[("", "As the server says"), ("read_only", "Read-only"), ("writing", "May change data")],
                help_text="A reviewer's word on what it does.",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="tool",
            name="search_text",
            field=models.TextField(blank=True, editable=False, help_text="The definition's words, in lower case."),
        ),
        migrations.AlterField(
            model_name="endpoint",
            name="holds_changes",
            field=models.BooleanField(default=False, help_text="Whether changes are held under `latest` too."),
        ),
        migrations.AlterField(
            model_name="tool",
            name="changed_at",
            field=models.DateTimeField(blank=True, help_text="The first change not yet marked as seen.", null=True),
        ),
        migrations.RunPython(accept_what_is_stored, migrations.RunPython.noop),
        migrations.RunPython(step_back_from_unapproved_code, migrations.RunPython.noop),
        migrations.RemoveField(model_name="endpointtool", name="held"),
    ]
