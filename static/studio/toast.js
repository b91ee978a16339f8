/** Shows a message in the corner, as the server's own messages are. @param {string} text @param {string} [level] */
export function toast(text, level = "info") {
  const message = Object.assign(document.createElement("p"), { className: `toast ${level}`, textContent: text });
  document.getElementById("messages")?.replaceChildren(message);
}
