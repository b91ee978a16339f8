"""Finds this team's servers for those that an exported spec names, since a server's slug differs between teams."""

import re
from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import cast

from genui.spec import tools_named
from genui.spec.catalog import CODE_COMPONENTS
from genui.spec.tree import objects_in
from studio.models import Team
from studio.models.server import APPS_SLUG
from studio.queries.tools import upstream_tools_of
from studio.upstream.listing import Json

_CALL = r"""(?:\bcallTool\(|\btoolName["']?\s*:)\s*"""


@dataclass(frozen=True)
class Question:
    """Which of several servers stands for the one that a file calls `slug`."""

    slug: str
    choices: tuple[str, ...]


class ServerMatcher:
    """Matches each of a file's servers by an answer to an earlier question, by its slug, or else by its tools."""

    def __init__(self, team: Team, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self._names: dict[str, set[str]] = defaultdict(set)
        for slug, name in upstream_tools_of(team).values_list("server__slug", "name"):
            self._names[slug].add(name)

    def match(self, own_slug: str, own_tool: str, spec: Json) -> tuple[dict[str, str], list[Question]]:
        """The team's slug for each of the file's slugs that has one match, and a question for each with several."""
        needed: dict[str, set[str]] = defaultdict(set, {} if own_slug == APPS_SLUG else {own_slug: {own_tool}})
        for path in sorted(tools_named(spec)):
            slug, _, name = path.partition("/")
            # A tool's own name may hold a slash too.
            if name and not any({own_tool, path} <= names for names in self._names.values()):
                needed[slug].add(name)
        matches, questions = {}, []
        for slug, names in needed.items():
            able = self._servers_with(names) or self._servers_with({own_tool} & names)
            likely = [each for each in (self._answers.get(slug, ""), slug) if each in able][:1] or able
            if len(likely) == 1:
                matches[slug] = likely[0]
            elif likely:
                questions.append(Question(slug, tuple(able)))
        return matches, questions

    def _servers_with(self, names: set[str]) -> list[str]:
        return [slug for slug, has in self._names.items() if names and names <= has]


def with_servers_renamed(spec: Json, slugs: Mapping[str, str]) -> Json:
    """The spec with the new slugs in each "server/tool", including the quoted names in its custom code."""
    paths = (path.partition("/") for path in tools_named(spec))
    renamed = {f"{slug}/{name}": f"{slugs[slug]}/{name}" for slug, _, name in paths if name and slug in slugs}
    return with_tools_renamed(spec, renamed)


def with_tools_renamed(spec: Json, names: Mapping[str, str]) -> Json:
    """The spec with a new name for each of these tools, including the quoted names in its custom code."""
    renamed = {old: new for old, new in names.items() if old != new}
    if not renamed:
        return spec
    # A name without a server may also be an ordinary word of the code, so it counts only where it is called.
    paths, words = ("|".join(re.escape(old) for old in renamed if ("/" in old) == is_path) for is_path in (True, False))
    quoted = re.compile(rf"""(["'`])({paths or "(?!)"})(?=["'`])|({_CALL}["'`])({words or "(?!)"})(?=["'`])""")
    spec = deepcopy(spec)
    for part in cast(list[Json], list(objects_in(spec))):
        if "tool" in part:
            part["tool"] = renamed.get(part["tool"], part["tool"])
        elif "tools" in part:
            part["tools"] = [renamed.get(path, path) for path in part["tools"]]
        for key in part.keys() & {"html", "script"} if part.get("type") in CODE_COMPONENTS else ():
            part[key] = quoted.sub(lambda found: (found[1] or found[3]) + renamed[found[2] or found[4]], part[key])
    return spec
