import json
from typing import Any

from django.db import models


class VerbatimJSONField(models.Field[Any, Any]):
    """JSON kept as text. PostgreSQL's jsonb would reorder keys, which order a form's fields, and refuses \\u0000."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else json.loads(value)

    def get_prep_value(self, value: Any) -> str:
        return json.dumps(value, separators=(",", ":"))
