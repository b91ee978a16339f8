// Tells a form that is sent again on purpose from a double click. The server answers a repeat without acting on it.

/** When each answer from a URL arrived. @type {Map<string, number[]>} */
const answerTimes = new Map();

/**
 * The header that makes a request a new attempt, if the person had the last one's answer when they sent it.
 * @param {string} url
 * @param {number} [sentAt]
 */
export function attemptHeader(url, sentAt = performance.now()) {
  const answers = (answerTimes.get(url) ?? []).filter((time) => time <= sentAt);
  return { "X-Form-Attempt": String(answers.length) };
}

/** @param {string} url */
export const noteAnswer = (url) => answerTimes.set(url, [...(answerTimes.get(url) ?? []), performance.now()]);

export function watchSubmissions() {
  document.addEventListener("htmx:beforeSend", (event) => {
    const { xhr, requestConfig } = /** @type {CustomEvent} */ (event).detail;
    const { verb, path, triggeringEvent } = requestConfig;
    if (verb !== "post") return;
    // htmx holds back a second click until the first is answered, so the time of the click is what counts.
    for (const header of Object.entries(attemptHeader(path, triggeringEvent?.timeStamp)))
      xhr.setRequestHeader(...header);
    xhr.addEventListener("loadend", () => noteAnswer(path));
  });
  // After a quick answer, the second click would land on a new form, such as Resume where Pause was.
  document.addEventListener(
    "click",
    (event) => {
      const button = event.target instanceof Element ? event.target.closest("button") : null;
      if (event.detail > 1 && button?.form && button.type === "submit") event.preventDefault();
    },
    { capture: true },
  );
}
