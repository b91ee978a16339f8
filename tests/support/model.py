"""A scripted OpenAI-compatible server."""

import json
import queue

from tests.support.loopback import LoopbackServer
from tests.support.waiting import PATIENCE_SECONDS


def completion(content, finish_reason="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content, **message},
    }
    usage = {"prompt_tokens": 900, "completion_tokens": 40, "total_tokens": 940}
    return 200, {"id": "1", "object": "chat.completion", "created": 0, "choices": [choice], "usage": usage}


class ScriptedModel(LoopbackServer):
    """Each request waits for the next reply, so a test decides when the model answers."""

    def __init__(self):
        self._replies = queue.Queue()
        super().__init__()
        self.base_url = f"{self.origin}/v1"
        self.settings = {"LLM_BASE_URL": self.base_url, "LLM_MODEL": "scripted", "LLM_API_KEY": "model-key-123"}

    def will_answer(self, *replies):
        """A reply is a spec, the text of an answer, or a whole response."""
        for reply in replies:
            text = json.dumps(reply) if isinstance(reply, dict) else reply
            self._replies.put(completion(text) if isinstance(text, str) else reply)

    def answer(self, request):
        try:
            return self._replies.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            return 400, {"error": {"message": "The test scripted no reply."}}

    @property
    def prompts(self):
        return ["\n".join(m["content"] for m in json.loads(request.body)["messages"]) for request in self.requests]
