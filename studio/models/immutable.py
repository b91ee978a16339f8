from typing import Any, NoReturn, TypeVar

from django.db import models

Row = TypeVar("Row", bound=models.Model)


class ImmutableRowError(Exception):
    pass


class ImmutableQuerySet(models.QuerySet[Row]):
    def update(self, **_: Any) -> NoReturn:
        raise ImmutableRowError(f"A {self.model._meta.verbose_name} never changes.")


class ImmutableModel(models.Model):
    """A row that is written once."""

    created_at = models.DateTimeField(auto_now_add=True)

    objects = ImmutableQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is not None:
            raise ImmutableRowError(f"A {self._meta.verbose_name} never changes.")
        super().save(*args, **kwargs)
