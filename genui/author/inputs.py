from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from genui.checks import Sample
from genui.packs import Packs

Json = dict[str, Any]


@dataclass(frozen=True)
class GenerationInputs:
    """Everything that one generation is made from."""

    spec: Json
    """The view to start from: the parent version's spec, or the designer's."""
    definition: Json
    instruction: str = ""
    """What the person asked for. It is empty for a first generation."""
    history: Sequence[str] = ()
    """The instructions that led to the spec, oldest first."""
    samples: Sequence[Sample] = ()
    other_tools: Mapping[str, Json] = field(default_factory=dict)
    """Definitions of the tools that the view may call, by the name that a spec would use."""
    other_samples: Mapping[str, Sequence[Sample]] = field(default_factory=dict, repr=False, compare=False)
    """Their samples, by the same names. Only those of the tools that the view or an edit uses are looked up."""
    style_guide: str = ""
    allows_custom: bool = True
    secrets: Sequence[str] = field(default=(), repr=False)
    """Texts that must never reach the model."""
    packs: Packs = field(default_factory=dict)
