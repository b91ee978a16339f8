from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.core.management import call_command
from django.db import migrations, models

import studio.models.server


def create_attempts_table(apps: Any, schema_editor: Any) -> None:
    call_command("createcachetable", "studio_attempts", database=schema_editor.connection.alias, verbosity=0)


class Migration(migrations.Migration):
    dependencies = [
        ("studio", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="endpoint",
            name="first_used_at",
            field=models.DateTimeField(blank=True, help_text="When a client first connected.", null=True),
        ),
        migrations.AddField(
            model_name="review",
            name="comment",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="sample",
            name="is_captured",
            field=models.BooleanField(default=False, help_text="Whether it was captured from a live call."),
        ),
        migrations.AddField(
            model_name="sample",
            name="is_outdated",
            field=models.BooleanField(default=False, help_text="Whether the tool's output has lost fields since."),
        ),
        migrations.AddField(
            model_name="server",
            name="captures_samples",
            field=models.BooleanField(default=False, help_text="Whether a few live calls are kept as samples."),
        ),
        migrations.AddField(
            model_name="server",
            name="failed_refreshes",
            field=models.PositiveSmallIntegerField(default=0, help_text="Consecutive failures. Each doubles the wait."),
        ),
        migrations.AddField(
            model_name="server",
            name="is_paused",
            field=models.BooleanField(default=False, help_text="Whether it is neither contacted nor served."),
        ),
        migrations.AddField(
            model_name="server",
            name="refresh_at",
            field=models.DateTimeField(
                default=studio.models.server.next_refresh, help_text="When the tool list is next refreshed."
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="caller_domains",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="Single sign-on admits verified addresses of these domains as callers.",
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="requires_second_person",
            field=models.BooleanField(default=False, help_text="Whether self-approval is forbidden."),
        ),
        migrations.AddField(
            model_name="tool",
            name="changed_at",
            field=models.DateTimeField(blank=True, help_text="The time of a change not yet marked as seen.", null=True),
        ),
        migrations.AddField(
            model_name="tool",
            name="invalidations",
            field=models.PositiveIntegerField(default=0, help_text="Each invalidation gives the view a new URI."),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("discover", "Discover"),
                    ("design", "Design"),
                    ("generate", "Generate"),
                    ("check", "Check"),
                    ("notify", "Notify"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="review",
            name="decision",
            field=models.CharField(
                choices=[
                    ("approved", "Approved"),
                    ("changes_requested", "Changes requested"),
                    ("rejected", "Rejected"),
                    ("withdrawn", "Withdrawn"),
                    ("commented", "Commented"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="version",
            name="source",
            field=models.CharField(
                choices=[
                    ("designer", "Designed"),
                    ("model", "Written by a model"),
                    ("edit", "Edited"),
                    ("repair", "Repaired"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "invitee",
                    models.CharField(help_text="The intended person. Anyone with the link can use it.", max_length=150),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(10, "Caller"), (20, "Viewer"), (30, "Editor"), (40, "Reviewer"), (50, "Owner")]
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "created_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invitations", to="studio.team"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="RetiredTool",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.UUIDField()),
                ("name", models.CharField(max_length=200)),
                (
                    "endpoint",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="retired_tools", to="studio.endpoint"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("approved", "Approved"),
                            ("changes_requested", "Changes requested"),
                            ("rejected", "Rejected"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                        max_length=20,
                    ),
                ),
                (
                    "holds_code",
                    models.BooleanField(default=False, help_text="Whether the spec has custom code."),
                ),
                (
                    "is_announced",
                    models.BooleanField(default=False, help_text="Whether the team's webhook was notified."),
                ),
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="standing", to="studio.version"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("host", models.TextField()),
                ("encrypted_url", models.TextField(editable=False)),
                ("allow_private", models.BooleanField(default=False, help_text="Whether an operator entered the URL.")),
                ("error", models.TextField(blank=True, help_text="Why the last message did not arrive.")),
                (
                    "team",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="webhook", to="studio.team"
                    ),
                ),
            ],
        ),
        migrations.RunPython(create_attempts_table, migrations.RunPython.noop),
    ]
