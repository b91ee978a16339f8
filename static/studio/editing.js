// What the spec editor does in the page.

/** @param {HTMLTextAreaElement} editor @param {number} number */
function selectLine(editor, number) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  editor.scrollTop = (number - 4) * parseFloat(getComputedStyle(editor).lineHeight);
}

/** Makes each error that names a line jump to that line, and jumps to the first. */
function linkErrors() {
  const editor = /** @type {HTMLTextAreaElement} */ (document.getElementById("id_spec"));
  const buttons = [...document.querySelectorAll("#editor .errorlist li:not(:has(button))")].flatMap((error) => {
    const [, place, number, rest] = /^(Line (\d+))(.*)/s.exec(error.textContent ?? "") ?? [];
    if (!place) return [];
    const button = Object.assign(document.createElement("button"), { type: "button", className: "link" });
    button.append(place);
    button.addEventListener("click", () => selectLine(editor, Number(number)));
    error.replaceChildren(button, rest);
    return [button];
  });
  buttons[0]?.click();
}

export function assistEditing() {
  document.addEventListener("htmx:afterSettle", linkErrors);
}
