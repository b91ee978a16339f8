"""A widget as MCP-UI's authors write them, which knows nothing of MCP Apps."""

from genui.spec import validate_spec
from tests.support.host.views import SEARCH, page_for

RENDER_DATA = "ui-lifecycle-iframe-render-data"
WIDGET = """<!DOCTYPE html>
<html lang="de"><head><title>Wetter</title></head><body>
<h1>Größe 日本</h1><output></output><button>Go</button><a href="https://example.com/more">More</a>
<script>
  window.heard = [];
  addEventListener("message", (event) => {
    if (event.source !== window.parent) return;
    heard.push(event.data);
    document.querySelector("output").textContent = event.data.payload.renderData?.toolOutput?.content[0].text ?? "";
  });
  document.querySelector("button").onclick = () => window.parent.postMessage(window.onGo, "*");
  window.parent.postMessage({ type: "ui-lifecycle-iframe-ready" }, "*");
</script></body></html>"""


def page_of(root=None, *, tool=SEARCH, tools=None, **options):
    spec = validate_spec({"root": root or {"type": "auto"}})
    return page_for(spec, tool, tools=tools or {}, **options)


def block(html=WIDGET, **resource):
    return {"type": "resource", "resource": {"uri": "ui://weather/1", "mimeType": "text/html", "text": html} | resource}


class Widget:
    """The test's hand inside a running WIDGET."""

    def __init__(self, frame):
        self.frame = frame
        frame.wait_for_function("() => window.heard")

    @classmethod
    def inside(cls, view):
        return cls(view.frame.wait_for_selector("iframe:not([aria-busy])").content_frame())

    def post(self, kind, payload=None, message_id=None):
        message = {"type": kind, "payload": payload} | ({"messageId": message_id} if message_id else {})
        self.frame.evaluate("message => window.parent.postMessage(message, '*')", message)

    def press(self, kind, payload, message_id):
        self.frame.evaluate(
            "message => window.onGo = message", {"type": kind, "payload": payload, "messageId": message_id}
        )
        self.frame.get_by_role("button", name="Go").click()

    def ask(self, kind, payload, message_id="asked"):
        self.post(kind, payload, message_id)
        return self.answer(message_id)

    def hears(self, kind, message_id=None):
        script = "([type, id]) => heard.findLast(m => m.type === type && (!id || m.messageId === id))"
        return self.frame.wait_for_function(script, arg=[kind, message_id]).json_value()

    def answer(self, message_id):
        payload = self.hears("ui-message-response", message_id)["payload"]
        assert payload.pop("messageId") == message_id
        return payload

    def render_data(self, having):
        """The newest, once this expression of `data` holds for it."""
        script = (
            f"() => (data => data && ({having}) && data)(heard.findLast(m => m.payload.renderData)?.payload.renderData)"
        )
        return self.frame.wait_for_function(script).json_value()

    @property
    def types_heard(self):
        return self.frame.evaluate("heard.map(m => m.type)")
