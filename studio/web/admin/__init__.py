"""Shows every model to operators. What it can change, it changes through actions; it never shows a secret."""

from studio.web.admin import people, tables
from studio.web.admin.base import site

__all__ = ["people", "site", "tables"]
