"""Maps the arguments of a server's other tools to a row's fields, by naming conventions and by samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from genui.designer import vocabulary
from genui.designer.leaves import Leaf
from genui.designer.operations import Operation, operations_of
from genui.designer.parameters import Parameter
from genui.edits.context import Context
from genui.edits.values import state_in
from genui.offers.evidence import fields_sampled
from genui.offers.identity import identity_of, kinds_of_thing, own_fields
from genui.offers.rows import Identifier, Rows, fitting


@dataclass(frozen=True)
class Binding:
    """Where one argument of a call gets its value."""

    argument: str
    """As edits name it."""
    fields: tuple[str, ...] = ()
    """The row's fields that could fit, the likeliest first."""
    value: Any = None
    """Without fields: a constant, or "{{$state.name}}"."""

    @property
    def needs_choice(self) -> bool:
        return len(self.fields) > 1

    @property
    def field(self) -> str | None:
        """The field that is used unless a person chooses another."""
        return self.fields[0] if len(self.fields) == 1 else None

    @property
    def words(self) -> str:
        if self.fields:
            return f"{self.argument} from the row's {' or '.join(map(field_in_words, self.fields))}"
        if state := state_in(self.value):
            return f"{self.argument} from the view's {state}"
        return f"{self.argument} is “{self.value}”"


@dataclass(frozen=True)
class Feed:
    """An operation that a row can give all that it must be told about the row."""

    operation: Operation
    bindings: tuple[Binding, ...]
    unfed: tuple[Parameter, ...]
    """The required arguments that a person has to give."""
    identity: Parameter | None
    """The argument that says which row is meant. None if the operation is about a thing that the row refers to."""
    is_confirmed: bool = False
    """A sample of the tool shows that the argument takes that field."""

    @property
    def identity_fields(self) -> tuple[str, ...]:
        return next(
            (each.fields for each in self.bindings if self.identity and each.argument == self.identity.name), ()
        )


def field_in_words(field: str) -> str:
    return field[1:].replace("/", ".") if field[0] == "/" else field


def feeds_of(rows: Rows, context: Context) -> list[Feed]:
    """An identifier means nothing to another server, so only the tools of the rows' own server are tried."""
    server = rows.listing.tool.rpartition("/")[0]
    tools = {name: each for name, each in context.tools.items() if name.rpartition("/")[0] == server}
    operations = [operation for name in sorted(tools) for operation in operations_of(name, tools[name])]
    others = [each for each in operations if (each.tool, each.constants) != (rows.listing.tool, rows.listing.constants)]
    feeds = [feed for each in others if (feed := _feed(each, rows, operations))]
    feeds = [_checked_against_samples(feed, rows, context) for feed in feeds]
    confirmed = {feed.identity.name: feed.identity_fields[0] for feed in feeds if feed.is_confirmed and feed.identity}
    feeds = [_with_evidence_of_others(feed, confirmed) for feed in feeds]
    # The tool that names the rows is the likelier one: `create_issue_note` before `create_note`.
    return sorted(
        feeds, key=lambda feed: (not feed.is_confirmed, set(rows.subject[-1:]).isdisjoint(feed.operation.nouns))
    )


def _feed(operation: Operation, rows: Rows, neighbours: Sequence[Operation]) -> Feed | None:
    identity = identity_of(operation, rows, neighbours)
    if identity and not own_fields(identity, rows):
        return None
    constants = {**operation.constants, **kinds_of_thing(operation, rows)}
    bindings, unfed = [], []
    for parameter in operation.parameters.values():
        if parameter is identity:
            bindings.append(_from_row(parameter, own_fields(parameter, rows)))
        elif parameter.name in constants:
            bindings.append(Binding(parameter.name, value=constants[parameter.name]))
        elif binding := _other_binding(parameter, rows):
            bindings.append(binding)
        elif parameter.is_required:
            unfed.append(parameter)
    is_about_the_row = identity is not None or _reads_what_the_row_refers_to(operation, bindings)
    # A query runs without asking anyone.
    can_be_completed = not unfed or (not operation.is_read_only and all(map(_can_be_asked, unfed)))
    return Feed(operation, tuple(bindings), tuple(unfed), identity) if is_about_the_row and can_be_completed else None


def _other_binding(parameter: Parameter, rows: Rows) -> Binding | None:
    """An argument that says where the row is, such as its project, or that names a thing which it refers to."""
    name = parameter.path[-1]
    identifier, own = Identifier.of(name), rows.listing.parameters.get(name)
    if not (parameter.is_required or identifier.is_container) or identifier.is_typed_in:
        return None
    given = Binding(parameter.name, value=rows.given[name]) if name in rows.given else None
    if given and own and own.is_required:
        return given
    # An optional argument of the list may have been left out, and then only each row says where it is.
    if rows.are(identifier.thing):
        leaves = own_fields(parameter, rows) if parameter.is_required else []
    elif identifier.thing and (parameter.is_required or own):
        leaves = rows.named(name) or rows.identifiers_of(identifier, is_own=False)
    else:
        leaves = []
    if leaves := fitting(leaves, parameter):
        return _from_row(parameter, leaves)
    return given if identifier.is_container else None


def _reads_what_the_row_refers_to(operation: Operation, bindings: Sequence[Binding]) -> bool:
    """Whether the operation gets a row's customer, say, or looks up its address. No write is offered for those."""
    things = [Identifier.of(each.argument).thing for each in bindings if each.fields]
    is_one_thing = not operation.is_plural and operation.nouns in things
    is_lookup = bool(things) and all(len(each) == 1 and each[0] in vocabulary.PORTABLE_VALUES for each in things)
    return operation.is_read_only and (is_one_thing or is_lookup)


def _can_be_asked(parameter: Parameter) -> bool:
    """A person can give a text or a choice, but not the id of some other thing."""
    identifier = Identifier.of(parameter.path[-1])
    is_opaque = identifier.is_container or identifier.kinds not in ((), ("name",))
    return parameter.takes("string", "integer", "number", "boolean") and (bool(parameter.choices) or not is_opaque)


def _from_row(parameter: Parameter, leaves: Sequence[Leaf]) -> Binding:
    """Of several fields that always hold the same value, any will do."""
    distinct = {tuple(map(str, leaf.values)): leaf for leaf in reversed(leaves)}
    is_telling = len(set(leaves[0].values)) > 2
    return Binding(parameter.name, tuple(leaf.field for leaf in leaves if not is_telling or leaf in distinct.values()))


def _checked_against_samples(feed: Feed, rows: Rows, context: Context) -> Feed:
    """What a sample shows overrules what a name suggests."""
    operation, identity = feed.operation, feed.identity
    if identity is None or not operation.is_read_only:
        return feed
    sampled = fitting(fields_sampled(operation, identity, context.samples.get(operation.tool, ()), rows), identity)
    fields = [leaf.field for leaf in sampled]
    agreed = [field for field in feed.identity_fields if field in fields]
    if not agreed:
        # Small numbers match by chance, so only an answer about the thing itself can show that the name misleads.
        agreed = fields if operation.is_about(rows.subject) else []
    return replace(_with_identity(feed, agreed), is_confirmed=len(agreed) == 1) if agreed else feed


def _with_evidence_of_others(feed: Feed, confirmed: Mapping[str, str]) -> Feed:
    """Another tool's sample settles an argument of the same name, but only where it agrees with that name."""
    if feed.is_confirmed or feed.identity is None or feed.identity.name not in confirmed:
        return feed
    field, kinds = confirmed[feed.identity.name], Identifier.of(feed.identity.name).kinds
    agrees = field in feed.identity_fields[: len(kinds) or None]
    return _with_identity(feed, [field] if agrees else list(dict.fromkeys([field, *feed.identity_fields])))


def _with_identity(feed: Feed, fields: Sequence[str]) -> Feed:
    name = feed.identity.name if feed.identity else None
    bindings = (replace(each, fields=tuple(fields)) if each.argument == name else each for each in feed.bindings)
    return replace(feed, bindings=tuple(bindings))
