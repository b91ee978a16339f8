"""Which of an endpoint's callers get the `_ui_*` tools, in words for its page and for `apply`."""

from dataclasses import dataclass

from studio.models import Endpoint, Role
from studio.queries.access import role_in
from studio.queries.endpoints import valid_tokens

_WHO = {
    Endpoint.Access.TOKEN: "Only a token that edits views gets the _ui_* tools.",
    Endpoint.Access.OPEN: "Only a token that edits views gets the _ui_* tools. A caller without a token has no role.",
    Endpoint.Access.OAUTH: "Editors who sign in get the _ui_* tools, and so do tokens that edit views. Other callers "
    "need the editor role first.",
    Endpoint.Access.LOOPBACK: "Programs on this machine get the _ui_* tools, and so do tokens that edit views.",
}


@dataclass(frozen=True)
class UiToolAccess:
    explanation: str
    is_hindered: bool
    """Nobody can get the tools, or a token that was made for them cannot use them."""


def ui_tool_access(endpoint: Endpoint) -> UiToolAccess | None:
    """None if the endpoint does not offer the tools, and no token was made for them."""
    tokens = list(valid_tokens(endpoint.pk).filter(may_edit=True))
    if not endpoint.offers_ui_tools:
        off = 'No token can edit views here, since "Edit views from a chat" is off in the endpoint\'s settings.'
        return UiToolAccess(off, is_hindered=True) if tokens else None
    roles = {token: role_in(token.created_by, endpoint.team) if token.created_by else None for token in tokens}
    obstacles = [
        f'The token "{token}" cannot use them, since its creator is not an editor.'
        for token, role in roles.items()
        if role is None or role < Role.EDITOR
    ]
    if not tokens and endpoint.access in (Endpoint.Access.TOKEN, Endpoint.Access.OPEN):
        obstacles.append("There is no such token, so no client gets them. An owner can create one in the studio.")
    return UiToolAccess(" ".join([_WHO[Endpoint.Access(endpoint.access)], *obstacles]), bool(obstacles))
