// The form on the Model page: each provider's URL and hint, and choosing from its list of models.
const form = /** @type {HTMLFormElement} */ (document.getElementById("model-form"));
const provider = /** @type {HTMLSelectElement} */ (form.elements.namedItem("provider"));
const hint = /** @type {HTMLElement} */ (document.getElementById("provider-hint"));
/** @param {string} name */
const input = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

function describeProvider() {
  const { url = "", hint: text = "" } = provider.selectedOptions[0].dataset;
  input("base_url").placeholder = url;
  hint.textContent = text;
  hint.hidden = !text;
}

describeProvider();
form.addEventListener("change", ({ target }) => {
  if (target === provider) describeProvider();
  else if (target instanceof HTMLSelectElement && target.value) input("name").value = target.value;
});
