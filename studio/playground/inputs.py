"""The body of a request: AG-UI's RunAgentInput, and what its `forwardedProps` may hold."""

from functools import cached_property
from typing import Annotated, Any

from ag_ui import core as agui
from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

from studio.actions.errors import RefusedError
from studio.playground.approvals import ALLOW_FOR_THREAD, ALLOWED_TOOLS
from studio.playground.view_requests import ViewRequest
from studio.upstream.listing import Json

Key = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


class ManualCall(BaseModel):
    name: str
    arguments: str


class PageOptions(BaseModel):
    """What the playground's page adds to a run. It sends only the newest message, as the studio stores threads."""

    turn: Key | None = None
    parent: Key | None = None
    call: ManualCall | None = None
    drafts: bool = False
    rerun_of: Key | None = Field(default=None, alias="rerunOf")
    """The call in `turn` whose view is running its tool again."""


class _State(BaseModel):
    allowed_tools: list[str] = Field(default=[], validation_alias=ALLOWED_TOOLS)


class _Props(BaseModel):
    view_request: ViewRequest | None = Field(None, alias="__proxiedMCPRequest")
    page: PageOptions | None = Field(None, alias="playground")


class Input:
    def __init__(self, body: bytes) -> None:
        """Raises RefusedError."""
        try:
            self.run = agui.RunAgentInput.model_validate_json(body)
            given = self.run.forwarded_props
            props = _Props.model_validate(given if isinstance(given, dict) else {})
            state = _State.model_validate(self.run.state if isinstance(self.run.state, dict) else {})
            if props.page:
                TypeAdapter(Key).validate_python(self.run.thread_id)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "the body"
            raise RefusedError(f"This is not an AG-UI RunAgentInput. At {place}: {fault['msg']}.") from None
        self.view_request, self.page = props.view_request, props.page
        self.allowed_tools = set(state.allowed_tools)

    @cached_property
    def messages(self) -> list[Json]:
        """The messages as JSON, with the run's context attached to the last user message."""
        messages = [each.model_dump(mode="json", by_alias=True) for each in self.run.messages]
        said = [each for each in messages if each["role"] == "user"]
        if said and self.run.context:
            context = [{"description": each.description, "value": each.value} for each in self.run.context]
            said[-1]["metadata"] = said[-1].get("metadata", {}) | {"context": context}
        return messages

    @property
    def approvals(self) -> dict[str, bool]:
        return {each.interrupt_id: _is_approval(each.status, each.payload) for each in self.run.resume or []}

    @property
    def approved_for_thread(self) -> set[str]:
        """The IDs of the calls whose approval also covers their tool's later calls."""
        approved = (each for each in self.run.resume or [] if _is_approval(each.status, each.payload))
        return {each.interrupt_id for each in approved if (each.payload or {}).get(ALLOW_FOR_THREAD) is True}


def _is_approval(status: str, payload: Any) -> bool:
    match status, payload:
        case "cancelled", _:
            return False
        case _, {"approved": bool(approved)}:
            return approved
    raise RefusedError('The payload that resolves an interrupt must be {"approved": true} or {"approved": false}.')
