import hashlib
import json
from typing import Any

from django.db import models

from studio.models.fields import VerbatimJSONField
from studio.upstream.listing import Json


class Acceptance(models.TextChoices):
    ACCEPTED = "accepted"
    WAITING = "waiting", "Not accepted yet"
    DECLINED = "declined"


class Acceptable(models.Model):
    """Text that a server gives to models, which an endpoint can hold back until a reviewer accepts it."""

    acceptance = models.CharField(max_length=20, choices=Acceptance, default=Acceptance.WAITING)
    held = VerbatimJSONField(default=dict, blank=True, help_text="What was last accepted, while the present is not.")
    is_announced = models.BooleanField(default=False, help_text="Whether the team's webhook was told of the wait.")

    server: Any
    """The relation to the server, which each subclass declares."""

    ACCEPTANCE_FIELDS = ("acceptance", "held", "is_announced")

    class Meta:
        abstract = True

    @property
    def present(self) -> Json:
        """What the server says now."""
        raise NotImplementedError

    @property
    def is_accepted(self) -> bool:
        return self.acceptance == Acceptance.ACCEPTED

    @property
    def accepted(self) -> Json:
        """What was last accepted. It is empty if nothing ever was."""
        return self.present if self.is_accepted else self.held

    @property
    def digest(self) -> str:
        """The hash of what the server says now, and of where it is, which a reviewer's decision is bound to."""
        seen = [self.present, self.server.encrypted_target]
        return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()

    def accept(self) -> None:
        self.acceptance, self.held = Acceptance.ACCEPTED, {}

    def hold(self, accepted: Json) -> None:
        self.acceptance, self.held, self.is_announced = Acceptance.WAITING, accepted, False
