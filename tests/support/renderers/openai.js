// A stand-in for ChatGPT, written from OpenAI's reference for window.openai. There is no public host to test on.

/** Runs inside the frame, before the view. */
function install(globals) {
  const waiting = new Map();
  const ask = (method, ...args) =>
    new Promise((resolve) => {
      const id = waiting.size;
      waiting.set(id, resolve);
      parent.postMessage({ id, method, args }, "*");
    });
  const methods = "callTool sendFollowUpMessage setWidgetState openExternal requestDisplayMode notifyIntrinsicHeight";
  window.openai = globals;
  for (const method of methods.split(" ")) window.openai[method] = (...args) => ask(method, ...args);
  addEventListener("message", ({ data }) => {
    if (!data.globals) return waiting.get(data.id)(data.answer);
    Object.assign(window.openai, data.globals);
    dispatchEvent(new CustomEvent("openai:set_globals", { detail: { globals: data.globals } }));
  });
}

let frame;

window.setGlobals = (globals) => frame.contentWindow.postMessage({ globals }, "*");

addEventListener("message", async ({ data: { id, method, args } }) => {
  let answer;
  if (method === "notifyIntrinsicHeight") frame.style.height = `${args[0]}px`;
  else window.actions.push({ type: method, payload: args });
  if (method === "callTool") answer = await window.call(...args);
  if (method === "requestDisplayMode") window.setGlobals({ displayMode: (answer = args[0]).mode });
  frame.contentWindow.postMessage({ id, answer }, "*");
});

window.show = (html, given = {}) => {
  const unset = { toolInput: null, toolOutput: null, toolResponseMetadata: null, widgetState: null };
  const globals = { ...unset, theme: "light", locale: "en-US", displayMode: "inline", ...given };
  const script = `<script>(${install})(${JSON.stringify(globals).replaceAll("<", "\\u003c")})</script>`;
  frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", title: "View" });
  frame.srcdoc = html.replace("<head>", () => `<head>${script}`);
  frame.style.cssText = "width:100%;border:0";
  document.body.replaceChildren(frame);
};
