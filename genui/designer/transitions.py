"""Which tools change a thing's state, and for which rows that makes sense."""

from collections.abc import Mapping, Sequence
from typing import Any

from genui.designer import vocabulary
from genui.designer.leaves import leaves_of
from genui.designer.names import words_of
from genui.designer.operations import Nouns, Operation, nouns_of
from genui.designer.parameters import Parameter, parameters_of

_ANY_STATE = ("all", "any")


def state_parameter(operation: Operation) -> Parameter | None:
    """The argument through which a general tool, such as `update_issue`, sets one of a few states."""
    if operation.verb not in vocabulary.UPDATING_VERBS:
        return None
    return next((each for each in operation.parameters.values() if each.choices and _names_a_state(each)), None)


def verb_for(new_state: object) -> str | None:
    """The verb of the change to a state: "close" for "closed", and for "close" itself."""
    word = str(new_state).lower()
    return next((verb for verb, each in vocabulary.TRANSITIONS.items() if word in (verb, *each.leads_to)), None)


def condition_for(
    operation: Operation,
    new_state: object,
    subject: Nouns,
    rows: Sequence[Mapping[str, Any]],
    listing: Mapping[str, Any],
) -> dict[str, Any] | None:
    """The "when" of a button that changes a row's state, or None if nothing shows in which states it makes sense.

    `new_state` is the value of the operation's `state_parameter`, if any. `listing` is the tool that gave the rows.
    """
    names = [(name, *more) for name in sorted(vocabulary.STATE_NAMES) for more in ((), ("name",))]
    leaves = (each for each in leaves_of(rows) if each.nouns in names and isinstance(each.values[0], str))
    if (leaf := next(leaves, None)) is None:
        return None
    states = _known_states(leaf.values, listing, operation)
    if new_state is not None:
        verb = verb_for(new_state)
    else:
        if not (operation.verb in vocabulary.TRANSITIONS and operation.is_about(subject)):
            return None
        verb = operation.verb
    transition = vocabulary.TRANSITIONS.get(verb or "", vocabulary.Transition((str(new_state).lower(),), (), ()))
    if (reached := str(new_state).lower()) in transition.leads_to and reached not in states and reached != verb:
        states.append(reached)
    fitting = [state for state in states if state in transition.only_from]
    unfitting = [state for state in states if state in (*transition.leads_to, *transition.never_from)]
    # A state that is neither, such as "in review", must keep the button.
    if fitting and len(fitting) + len(unfitting) == len(states):
        return {"field": leaf.field, "is": _one_or_all(fitting)}
    return {"field": leaf.field, "isNot": _one_or_all(unfitting)} if unfitting else None


def _known_states(seen: Sequence[Any], listing: Mapping[str, Any], operation: Operation) -> list[str]:
    """The states in the samples, and those that either tool's arguments offer. A condition ignores letter case."""
    states = [str(state).lower() for state in seen]
    for parameter in [*parameters_of(listing).values(), *operation.parameters.values()]:
        offered = [str(choice).lower() for choice in parameter.choices] if _names_a_state(parameter) else []
        # An argument may have words of its own, such as "close" for the state "closed".
        if not set(offered).isdisjoint(states):
            states += [state for state in offered if state not in _ANY_STATE]
    return list(dict.fromkeys(states))


def _names_a_state(parameter: Parameter) -> bool:
    nouns = [noun for noun in nouns_of(words_of(parameter.path[-1])) if noun not in ("new", "event")]
    return len(nouns) == 1 and nouns[0] in vocabulary.STATE_NAMES


def _one_or_all(states: list[str]) -> str | list[str]:
    return states[0] if len(states) == 1 else states
