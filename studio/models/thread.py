from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from studio.models.endpoint import Endpoint, EndpointTool
from studio.models.fields import VerbatimJSONField
from studio.models.team import Team

MAX_TITLE_LENGTH = 80
# A run saves its progress twice a second, so after this long without a save its process must have died.
STALE_AFTER = timedelta(seconds=10)


class Thread(models.Model):
    """A thread in the playground. Only its author sees it, so `str()` does not reveal the title."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    endpoint = models.ForeignKey(
        Endpoint, models.SET_NULL, null=True, related_name="threads", help_text="Empty once it has been removed."
    )
    endpoint_slug = models.SlugField(db_index=False, help_text="Keeps the thread's URL when the endpoint is removed.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.SlugField(max_length=64, db_index=False)
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    shown_turn = models.SlugField(max_length=64, db_index=False, blank=True, help_text="A turn of the chosen branch.")
    allowed_tools = models.ManyToManyField(
        EndpointTool, related_name="+", help_text="The read-only tools that the author lets run without asking."
    )
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-used_at"]
        constraints = [
            models.UniqueConstraint(fields=["author", "team", "endpoint_slug", "key"], name="thread_key_unique")
        ]

    def __str__(self) -> str:
        return f"Thread {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("thread", args=[self.team.slug, self.endpoint_slug, self.key])


class Turn(models.Model):
    """A message or tool run by the thread's author, with the replies. Turns with the same parent are branches."""

    class Status(models.TextChoices):
        RUNNING = "running"
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"
        STOPPED = "stopped"
        CUT_OFF = "cut_off"

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="turns")
    key = models.SlugField(max_length=64, db_index=False)
    parent_key = models.SlugField(max_length=64, db_index=False, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    messages = VerbatimJSONField(default=list, help_text="The messages, in AG-UI's format.")
    ending = VerbatimJSONField(default=dict, help_text="The event that ended the turn's last run.")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["thread", "key"], name="turn_key_unique_in_thread")]

    def __str__(self) -> str:
        return f"Turn {self.pk}"

    @property
    def current_status(self) -> str:
        if self.status == self.Status.WAITING and self.thread.endpoint_id is None:
            return self.Status.DONE  # The waiting calls can never be made.
        is_abandoned = self.status == self.Status.RUNNING and timezone.now() - self.saved_at > STALE_AFTER
        return self.Status.CUT_OFF if is_abandoned else self.status


class Rerun(models.Model):
    """The last time that a call's view ran its tool again. The call's first result stays in the turn's messages."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="reruns")
    call_id = models.SlugField(max_length=64, db_index=False)
    arguments = VerbatimJSONField()
    result = VerbatimJSONField()
    text = VerbatimJSONField(help_text="The result as the model reads it.")
    started_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "call_id"], name="one_rerun_per_call")]

    def __str__(self) -> str:
        return f"Rerun {self.pk}"
