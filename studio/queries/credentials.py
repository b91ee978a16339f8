"""Every stored credential of every team, found by the names of the columns."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.apps import apps
from django.db.models import Model

from studio.secrets.encryption import COLUMN_PREFIX


@dataclass(frozen=True)
class Credential:
    model: type[Model]
    pk: int
    column: str
    ciphertext: str

    def __str__(self) -> str:
        return f"{self.model._meta.verbose_name} {self.pk}"


def stored_credentials() -> Iterator[Credential]:
    for model in apps.get_models():
        for column in (field.attname for field in model._meta.fields if field.name.startswith(COLUMN_PREFIX)):
            for pk, ciphertext in model._base_manager.order_by("pk").values_list("pk", column):
                if ciphertext:
                    yield Credential(model, pk, column, ciphertext)
