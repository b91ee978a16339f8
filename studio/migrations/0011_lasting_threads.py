"""Threads outlive their endpoint and the renaming of a tool, and store reruns and the tools that are allowed."""

import re
from typing import Any

from django.db import migrations, models

import studio.models.fields


def detach_threads(apps: Any, schema_editor: Any) -> None:
    """Copies into each thread what it used to get from its endpoint: the team, the name and the tools' IDs."""
    turns = apps.get_model("studio", "Turn").objects
    for endpoint in apps.get_model("studio", "Endpoint").objects.all():
        endpoint.threads.update(team_id=endpoint.team_id, endpoint_slug=endpoint.slug)
        entries = list(endpoint.entries.order_by("is_included").values_list("tool__uid", "name", "former_names"))
        ids = {name: uid.hex for uid, _, former_names in entries for name in former_names}
        ids |= {name: uid.hex for uid, name, _ in entries}
        for key in list(turns.filter(thread__endpoint=endpoint).values_list("pk", flat=True)):
            turn = turns.get(pk=key)
            for call in (message["content"] for message in turn.messages if message["role"] == "activity"):
                in_uri = re.match(r"ui://genui/([0-9a-f]{32})/", call.get("resourceUri", ""))
                if tool_id := in_uri[1] if in_uri else ids.get(call["serverId"]):
                    call["toolId"] = tool_id
            turn.save(update_fields=["messages"])
    # PostgreSQL alters no table that has deferred checks pending.
    schema_editor.connection.check_constraints(table_names=["studio_thread"])


class Migration(migrations.Migration):
    dependencies = [("studio", "0010_ended_access")]

    operations = [
        migrations.RemoveConstraint(model_name="thread", name="thread_key_unique"),
        migrations.AddField(
            model_name="thread",
            name="team",
            field=models.ForeignKey(null=True, on_delete=models.CASCADE, related_name="+", to="studio.team"),
        ),
        migrations.AddField(
            model_name="thread",
            name="endpoint_slug",
            field=models.SlugField(
                db_index=False, default="", help_text="Keeps the thread's URL when the endpoint is removed."
            ),
            preserve_default=False,
        ),
        migrations.RunPython(detach_threads, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="thread",
            name="team",
            field=models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="studio.team"),
        ),
        migrations.AlterField(
            model_name="thread",
            name="endpoint",
            field=models.ForeignKey(
                help_text="Empty once it has been removed.",
                null=True,
                on_delete=models.SET_NULL,
                related_name="threads",
                to="studio.endpoint",
            ),
        ),
        migrations.AddConstraint(
            model_name="thread",
            constraint=models.UniqueConstraint(
                fields=("author", "team", "endpoint_slug", "key"), name="thread_key_unique"
            ),
        ),
        migrations.AddField(
            model_name="thread",
            name="allowed_tools",
            field=models.ManyToManyField(
                help_text="The read-only tools that the author lets run without asking.",
                related_name="+",
                to="studio.endpointtool",
            ),
        ),
        migrations.CreateModel(
            name="Rerun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("call_id", models.SlugField(db_index=False, max_length=64)),
                ("arguments", studio.models.fields.VerbatimJSONField()),
                ("result", studio.models.fields.VerbatimJSONField()),
                ("text", studio.models.fields.VerbatimJSONField(help_text="The result as the model reads it.")),
                ("started_at", models.DateTimeField()),
                ("turn", models.ForeignKey(on_delete=models.CASCADE, related_name="reruns", to="studio.turn")),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("turn", "call_id"), name="one_rerun_per_call")]},
        ),
    ]
