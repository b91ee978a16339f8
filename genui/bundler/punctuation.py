"""Leaves out the punctuation that a formatter adds and the language does not need."""

from collections.abc import Iterator, Sequence

from genui.bundler.syntax import Variable


def tighten(pieces: Sequence[str | Variable]) -> Iterator[str | Variable]:
    """Without trailing commas, a block's last semicolon and the brackets in `(x)=>`, and with `let` for `const`."""
    padded = ["", "", "", *pieces, "", "", ""]

    def opens_lone_parameter(at: int) -> bool:
        lead, bracket, name, *rest = padded[at - 1 : at + 4]
        return bracket == "(" and isinstance(name, Variable) and rest == [")", "=>"] and not str(lead).isalpha()

    for at, piece in enumerate(pieces, start=3):
        previous, following = padded[at - 1], padded[at + 1]
        is_trailing_comma = piece == "," and following in (")", "]", "}") and previous not in (",", "[")
        # After ")" a semicolon may be a statement of its own, as in `while (step());`.
        is_last_semicolon = piece == ";" and following == "}" and previous not in (")", "else", ":")
        if is_trailing_comma or is_last_semicolon or opens_lone_parameter(at) or opens_lone_parameter(at - 2):
            continue
        is_declaration = piece == "const" and previous != "." and following in (" ", "[", "{")
        yield "let" if is_declaration else piece


def join_declarations(pieces: Sequence[str | Variable]) -> Iterator[str | Variable]:
    """Tightened pieces, with `let a=1,b=2` for `let a=1;let b=2`."""
    padded = [*pieces, "", "", ""]
    # For each open bracket, whether the statement under way in it is a declaration.
    is_declaring, dropped = [False], set[int]()

    def declares(at: int) -> bool:
        return padded[at] == "let" and padded[at - 1] != "." and padded[at + 1] in (" ", "[", "{")

    for at, piece in enumerate(pieces):
        if piece == ";" and is_declaring[-1] and declares(at + 1):
            dropped = {at + 1, at + 2} if padded[at + 2] == " " else {at + 1}
            yield ","
            continue
        if piece in ("(", "[", "{"):
            is_declaring.append(False)
        elif piece in (")", "]", "}"):
            is_declaring.pop()
        elif piece == ";" or declares(at):
            is_declaring[-1] = piece != ";"
        if at not in dropped:
            yield piece
