"""Conversations in which a model may call tools, as the playground has them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from genui.llm.errors import ModelError, RejectedError, TransientError, TruncatedError
from genui.llm.model import Model
from genui.llm.request_options import Message, Request, RequestOptions, Tool
from genui.llm.streamed_completion import StreamedCompletion
from genui.llm.tool_declarations import ToolOffer

OnReply = Callable[[str, str], None]

MAX_REPLY_TOKENS = 8000


class ToolCallingModel(Model):
    """A model that can also continue a conversation in which it may call tools."""

    def converse(self, messages: Sequence[Message], tools: Sequence[Tool], on_reply: OnReply) -> StreamedCompletion:
        """Returns the model's next message. `tools` are OpenAI's function declarations. Raises ModelError.

        `on_reply` gets all the reasoning and all the text so far, and may raise to abort the request.
        """
        offer, earlier_thoughts = ToolOffer(tools, messages, self._current_options().provider), ""

        def compose(options: RequestOptions) -> Request:
            return options.request(messages, None, MAX_REPLY_TOKENS, offer.choose(options.max_tools))

        def report(thoughts: str, words: str) -> None:
            on_reply(earlier_thoughts + thoughts, words)

        def send(request: Request, options: RequestOptions) -> StreamedCompletion:
            nonlocal earlier_thoughts
            completion = self._with_retries(partial(self._stream, request, options, report), lambda _: report("", ""))
            if thoughts := completion.so_far()[0]:  # They have been shown, so those of a second try follow them.
                earlier_thoughts += f"{thoughts}\n\n"
            return completion

        _, completion = self._negotiate(compose, send, offer.withdraw)
        if completion.is_truncated:
            raise TruncatedError("The model's answer was cut off at its length limit.")
        self._text_of(completion)  # This raises if the model refused.
        return replace(completion, tools_left_out=offer.left_out)

    def _stream(self, request: Request, options: RequestOptions, on_reply: OnReply) -> StreamedCompletion:
        completion = StreamedCompletion()
        try:
            self._receive(request, options, completion, lambda: on_reply(*completion.so_far()))
        except (RejectedError, TransientError) as error:
            if any(completion.so_far()):  # A retry would show the same text twice.
                raise ModelError(str(error)) from None
            raise
        return completion
