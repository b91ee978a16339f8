/** An error that a retry would not fix. */
export class FinalError extends Error {}

/**
 * Fetches JSON from the studio, as text, since parsing would round large integers. With `fields`, it posts them.
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @returns {Promise<string>} Rejects with a message for the user.
 */
export async function fetchText(url, fields) {
  let options;
  if (fields) {
    const token = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrfmiddlewaretoken]")).value;
    options = { method: "POST", headers: { "X-CSRFToken": token }, body: formData(fields) };
  }
  const response = await fetch(url, options).catch(() => {
    throw new Error("The studio cannot be reached.");
  });
  if (response.redirected) throw new FinalError("You are signed out. Reload the page to sign in.");
  if (response.ok) return response.text();
  const refusal = await response.json().catch(() => ({}));
  const message = refusal.error ?? `The studio answered with HTTP ${response.status}.`;
  throw [403, 404].includes(response.status) ? new FinalError(message) : new Error(message);
}

/** @param {Record<string, string>} fields */
function formData(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.append(name, value);
  return data;
}
