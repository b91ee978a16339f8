"""The wording of prompts: the files in prompts/, each of which an operator can override."""

import hashlib
import json
import re
from functools import lru_cache
from pathlib import Path
from string import Template

from genui.author.examples import Example
from genui.author.parsing import read_steps
from genui.author.steps import STEPS
from genui.edits import EditError

BUILT_IN = Path(__file__).parent / "prompts"
# An operator's folder may still hold these prompts of an earlier release, and must not stop the studio.
_IGNORED = ("cues", "guided", "guided-system")


class PromptError(Exception):
    """An override cannot be used. The message names the file and the fault."""


class Prompts:
    def __init__(self, overrides: Path | str | None = None) -> None:
        """The files in the folder `overrides` replace the built-in ones of the same name. Raises PromptError."""
        self._texts = _read_folder(BUILT_IN)
        for name, text in (_read_folder(Path(overrides)) if overrides else {}).items():
            _check_override(name, text, self._texts)
            self._texts[name] = text
        self.examples = _read_examples(self._texts["examples"])
        self.code_example = re.split(r"\n\s*\n", self._texts["code-example"], maxsplit=1)
        """The example of custom code: a request and its answer."""
        if len(self.code_example) != 2:
            raise PromptError("code-example.md must hold a request, a blank line, and the answer.")
        self.version = hashlib.sha256(json.dumps(self._texts, sort_keys=True).encode()).hexdigest()[:12]
        """A hash that changes with any word of any prompt."""

    def fill(self, name: str, /, **values: str) -> str:
        return Template(self._texts[name]).substitute(values).strip()


def _read_folder(folder: Path) -> dict[str, str]:
    texts = {}
    path = folder
    try:
        for path in sorted(folder.iterdir()):
            if path.suffix == ".md" and not path.name.startswith(".") and path.stem not in _IGNORED:
                texts[path.stem] = path.read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise PromptError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise PromptError(f"{path} is not UTF-8 text.") from None
    return texts


def _check_override(name: str, text: str, built_in: dict[str, str]) -> None:
    if name not in built_in:
        raise PromptError(f"There is no prompt {name}.md. The prompts are {', '.join(f'{n}.md' for n in built_in)}.")
    if name in ("examples", "code-example"):
        return
    if not text:
        raise PromptError(f"{name}.md is empty. Delete it to use the built-in prompt.")
    if not Template(text).is_valid():
        raise PromptError(f"{name}.md has a $ that starts no placeholder. Write $$ for a dollar sign.")
    used, needed = (set(Template(each).get_identifiers()) for each in (text, built_in[name]))
    if unknown := used - needed:
        known = ", ".join(f"${each}" for each in sorted(needed)) or "none"
        raise PromptError(f"{name}.md cannot use ${min(unknown)}. Its placeholders are: {known}.")
    if missing := needed - used:
        raise PromptError(f"{name}.md must use ${min(missing)}.")


@lru_cache(maxsize=4)  # Every request reads the prompts again, and validating the examples is most of that work.
def _read_examples(text: str) -> tuple[Example, ...]:
    return tuple(_read_example(block) for block in re.split(r"\n\s*\n", text) if block)


def _read_example(block: str) -> Example:
    request, _, answer = block.rpartition("\n")
    try:
        if not request:
            raise EditError("An example is a request, and then its answer on one line.")
        return Example.of(request, answer, read_steps(answer, STEPS))
    except EditError as error:
        raise PromptError(f'examples.md has a fault in the example that starts "{block[:40]}". {error}') from None
