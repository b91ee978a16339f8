import { attemptHeader, noteAnswer } from "./submissions.js";

/** An error that a retry would not fix. */
export class FinalError extends Error {}

/**
 * Fetches JSON from the studio, as text, since parsing would round large integers. With `fields`, it posts them as a
 * form, which is safe to send twice. With `isCall`, each request counts even if an equal one is under way.
 * @param {string} url
 * @param {Record<string, string> | [string, string][]} [fields]
 * @returns {Promise<string>} Rejects with a message for the user.
 */
export async function fetchText(url, fields, { isCall = false } = {}) {
  const headers = { Accept: "application/json" };
  let options;
  if (fields) {
    const token = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrfmiddlewaretoken]")).value;
    Object.assign(headers, isCall ? { "X-CSRFToken": token } : attemptHeader(url));
    const entries = Array.isArray(fields) ? fields : Object.entries(fields);
    options = { method: "POST", body: formData(isCall ? entries : [...entries, ["csrfmiddlewaretoken", token]]) };
  }
  const response = await fetch(url, { ...options, headers })
    .catch(() => {
      throw new Error("The studio cannot be reached.");
    })
    .finally(() => fields && noteAnswer(url));
  if (response.redirected) throw new FinalError("You are signed out. Reload the page to sign in.");
  if (response.ok) return response.text();
  const message = explainFailure(response.status, await response.text().catch(() => ""));
  throw [403, 404].includes(response.status) ? new FinalError(message) : new Error(message);
}

/** The studio's own explanation of a failed request, if it gave one. @param {number} status @param {string} body */
export function explainFailure(status, body) {
  const fallback = `The studio answered with HTTP ${status}.`;
  try {
    return String(JSON.parse(body).error ?? fallback);
  } catch {
    return fallback;
  }
}

/** @param {[string, string][]} entries */
function formData(entries) {
  const data = new FormData();
  for (const [name, value] of entries) data.append(name, value);
  return data;
}
