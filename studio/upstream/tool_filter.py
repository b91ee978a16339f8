"""Which of a server's tools the studio takes, when the user has switched some off."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase


@dataclass(frozen=True)
class ToolFilter:
    """Holds names, in which `*` stands for any text and `?` for any character."""

    include: tuple[str, ...] = ()
    """If there are any, only these tools are taken."""
    exclude: tuple[str, ...] = ()
    """These tools are never taken, whatever their case, since mcp-remote ignores case."""

    @classmethod
    def of(cls, include: Iterable[str] = (), exclude: Iterable[str] = ()) -> "ToolFilter":
        return cls(_distinct(include), _distinct(exclude))

    def allows(self, name: str) -> bool:
        is_included = not self.include or any(matches(name, pattern) for pattern in self.include)
        return is_included and not any(matches(name.lower(), pattern.lower()) for pattern in self.exclude)

    def __str__(self) -> str:
        only = f"Only these tools are taken: {', '.join(self.include)}." if self.include else ""
        never = f"These tools are switched off: {', '.join(self.exclude)}." if self.exclude else ""
        return f"{only} {never}".strip()


def matches(name: str, pattern: str) -> bool:
    return fnmatchcase(name, pattern.replace("[", "[[]"))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, names))))
