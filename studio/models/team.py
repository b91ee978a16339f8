from django.conf import settings
from django.db import models
from django.urls import reverse

MAX_STYLE_GUIDE_LENGTH = 4000


class Role(models.IntegerChoices):
    """A member's role. Each role includes the permissions of the lower ones."""

    CALLER = 10
    VIEWER = 20
    EDITOR = 30
    REVIEWER = 40
    OWNER = 50


class Team(models.Model):
    name = models.CharField(max_length=80)
    slug = models.SlugField(unique=True)
    style_guide = models.TextField(blank=True, help_text="The model's instructions on how views should look.")
    accent = models.CharField(
        max_length=7, blank=True, editable=False, help_text="The accent colour of views, as #rrggbb."
    )
    allows_custom_code = models.BooleanField(default=True)
    concurrency_limit = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Concurrent generations. Empty means the operator's default."
    )
    monthly_token_budget = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="Empty is the operator's default."
    )
    requires_second_person = models.BooleanField(default=False, help_text="Whether self-approval is forbidden.")
    caller_domains = models.JSONField(
        default=list, blank=True, help_text="Single sign-on admits verified addresses of these domains as callers."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.slug])


class Membership(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "user"], name="one_membership_per_team")]

    def __str__(self) -> str:
        return f"{self.user} in {self.team}"


class FormerMember(models.Model):
    """Someone who once left a team or was removed. An invitation can admit them again, but not their e-mail domain."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="former_members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "user"], name="former_member_once_per_team")]

    def __str__(self) -> str:
        return f"{self.user}, formerly in {self.team}"


class Invitation(models.Model):
    """A link that lets one person join. Using it deletes the row."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="invitations")
    invitee = models.CharField(max_length=150, help_text="The intended person. Anyone with the link can use it.")
    role = models.PositiveSmallIntegerField(choices=Role)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.invitee
