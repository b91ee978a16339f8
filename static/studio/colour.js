// Puts a colour picker beside each text field for a colour. The text field stays, since a picker cannot be left empty.

/** @param {HTMLInputElement} field */
export function addColourPicker(field) {
  const picker = Object.assign(document.createElement("input"), { type: "color", ariaLabel: "Pick a colour" });
  const showTyped = () => {
    const [, digits = "808080"] = /^#?((?:[\da-f]{3}){1,2})$/i.exec(field.value.trim()) ?? [];
    picker.value = `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
  };
  showTyped();
  field.addEventListener("input", showTyped);
  picker.addEventListener("input", () => (field.value = picker.value));
  const row = Object.assign(document.createElement("div"), { className: "colour-field" });
  field.replaceWith(row);
  row.append(field, picker);
}
