from typing import Any
from urllib.parse import urlsplit

import django.db.models.deletion
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations, models
from django.utils import timezone

OWNER = 50


def end_suspended_access(apps: Any, _: object) -> None:
    """Ends for good whatever was only suspended. Everything that works now goes on working."""
    users = apps.get_model("studio", "User").objects.filter(is_active=True)
    operators = set(users.filter(is_superuser=True).values_list("pk", flat=True))
    memberships = apps.get_model("studio", "Membership").objects.filter(user__is_active=True)
    roles = {(each.team_id, each.user_id): each.role for each in memberships}

    def role_of(team_id: int, user_id: int) -> int | None:
        return OWNER if user_id in operators else roles.get((team_id, user_id))

    for invitation in apps.get_model("studio", "Invitation").objects.all():
        if role_of(invitation.team_id, invitation.created_by_id) != OWNER:
            invitation.delete()
    tokens = apps.get_model("studio", "AccessToken").objects.filter(revoked_at=None).exclude(created_by=None)
    for token_id, team_id, user_id in tokens.values_list("pk", "endpoint__team", "created_by"):
        if role_of(team_id, user_id) is None:
            tokens.filter(pk=token_id).update(revoked_at=timezone.now())

    endpoints = apps.get_model("studio", "Endpoint").objects.filter(access="oauth")
    teams = {f"/mcp/{team}/{slug}": pk for team, slug, pk in endpoints.values_list("team__slug", "slug", "team")}
    teams["/mcp"] = teams.get("/mcp/local/default")  # The short URL of `wrap`.
    for name in ("Grant", "RefreshToken", "AccessToken"):
        rows = apps.get_model("oauth2_provider", name).objects.exclude(
            user=None
        )  # Those manage a client's registration.
        for pk, resource, user_id in rows.values_list("pk", "resource", "user"):
            team_id = teams.get(urlsplit(resource[0]).path.removesuffix("/")) if resource else None
            if team_id is None or role_of(team_id, user_id) is None:
                rows.filter(pk=pk).delete()

    active = {str(pk) for pk in users.values_list("pk", flat=True)}
    for session in apps.get_model("sessions", "Session").objects.all():
        if (user_id := SessionStore().decode(session.session_data).get("_auth_user_id")) and user_id not in active:
            session.delete()


def find_former_members(apps: Any, _: object) -> None:
    """Reads past removals from the audit log, which names a membership as "<username> in <team>"."""
    users = dict(apps.get_model("studio", "User").objects.values_list("username", "pk"))
    removals = apps.get_model("studio", "AuditEntry").objects.filter(action="member.remove")
    for team_id, subject in removals.values_list("team", "subject"):
        if user_id := users.get(subject.partition(" ")[0]):
            apps.get_model("studio", "FormerMember").objects.get_or_create(team_id=team_id, user_id=user_id)


class Migration(migrations.Migration):
    dependencies = [
        ("oauth2_provider", "0022_refreshtoken_token_family_index"),
        ("sessions", "0001_initial"),
        ("studio", "0009_accent"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                (
                    "sealed_response",
                    models.TextField(blank=True, help_text="Encrypted. Empty while the form is being handled."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="FormerMember",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="former_members", to="studio.team"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("team", "user"), name="former_member_once_per_team")],
            },
        ),
        migrations.AlterField(
            model_name="endpoint",
            name="access",
            field=models.CharField(
                choices=[
                    ("token", "Tokens"),
                    ("oauth", "OAuth sign-in, and tokens"),
                    ("open", "Open to anyone"),
                    ("loopback", "This machine, and tokens"),
                ],
                default="token",
                max_length=20,
            ),
        ),
        migrations.RunPython(find_former_members, migrations.RunPython.noop),
        migrations.RunPython(end_suspended_access, migrations.RunPython.noop),
    ]
