from collections.abc import Iterable
from difflib import get_close_matches

_MAX_CHOICES = 30


class EditError(ValueError):
    """An edit cannot be read or made. The message says why, in words that a person or a model can act on."""


def unknown_name_error(noun: str, name: str, known: Iterable[str]) -> EditError:
    choices = list(known)
    if close := get_close_matches(name, choices, n=1, cutoff=0.7):
        return EditError(f'There is no {noun} "{name}". Did you mean "{close[0]}"?')
    advice = f" Choose from: {', '.join(choices[:_MAX_CHOICES])}." if choices else ""
    return EditError(f'There is no {noun} "{name}".{advice}')
