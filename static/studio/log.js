// The log of what a view and its host say to each other.

const MAX_ENTRIES = 200;
const MAX_LENGTH = 4000;
const PROXY_MESSAGES = "ui/notifications/sandbox-";

/** @param {string} tag @param {string} className @param {string} textContent */
const element = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });

/** @type {import("../genui/view-host.js").OnMessage} */
export function logMessage(from, { id, method, params, result, error }) {
  const log = document.getElementById("log");
  if (!log || method?.startsWith(PROXY_MESSAGES)) return;
  const [entry, details, summary] = ["li", "details", "summary"].map((tag) => document.createElement(tag));
  summary.append(
    element("span", "muted", new Date().toLocaleTimeString()),
    element("span", error ? "badge danger" : "badge", from === "view" ? "View" : "Host"),
    element("code", "", method ?? `${error ? "Error" : "Answer"} for request ${id}`),
  );
  details.append(summary);
  // A result may be large, so it is written out only when someone looks.
  details.addEventListener("toggle", () => details.append(element("pre", "", asText(params ?? result ?? error))), {
    once: true,
  });
  entry.append(details);
  log.prepend(entry);
  log.children[MAX_ENTRIES]?.remove();
}

/** @param {unknown} value */
function asText(value) {
  const text = JSON.stringify(value ?? {}, (_, each) => (typeof each === "bigint" ? String(each) : each), 2);
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}
