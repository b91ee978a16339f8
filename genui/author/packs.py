"""What a model is told of a team's component packs. Prompts for a team without packs do not mention them."""

from genui.author.inputs import GenerationInputs, Json
from genui.designer.names import words_of
from genui.packs.manifest import Component

MAX_OFFERED = 12

INTRODUCTION = (
    'These components of packs can go wherever another can, as {"type":name,"from"?,"title"?,"properties"?}.'
    ' Each takes its properties from the data by its "mapping". Give in "properties" only those that must differ, each '
    'as a constant or as {"field":name}.'
)


def offered_components(inputs: GenerationInputs) -> dict[str, Component]:
    """The pack components to offer. Those that share most words with the instruction are preferred."""
    asked = set(words_of(inputs.instruction))

    def rank(component: Component) -> tuple[int, int, str]:
        named, described = (asked.intersection(words_of(text)) for text in (component.name, component.description))
        return -len(named), -len(described), component.name

    return {each.name: each for each in sorted(inputs.packs.values(), key=rank)[:MAX_OFFERED]}


def summarize_components(inputs: GenerationInputs) -> Json:
    return {
        name: {"description": each.description}
        | {key: each.schema[key] for key in ("properties", "required")}
        | {"mapping": each.mapping}
        for name, each in sorted(offered_components(inputs).items())
    }
