import json
from typing import Any

from django.db import models
from pydantic_core import from_json


class VerbatimJSONField(models.Field[Any, Any]):
    """JSON kept as text. PostgreSQL's jsonb would reorder keys, which order a form's fields, and refuses \\u0000."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        if value is None:
            return None
        try:
            return from_json(value)  # Pydantic's parser shares key strings between rows, which saves memory.
        except ValueError:  # Pydantic's parser refuses lone surrogates and deep nesting.
            return json.loads(value)

    def get_prep_value(self, value: Any) -> str:
        return json.dumps(value, separators=(",", ":"))
