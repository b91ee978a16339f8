// Shows what came of an action or a form beside its button, however often the view is drawn in the meantime.

/** @import { Scope } from "../component.js" */
import { assign, fill } from "../dom.js";
import { closable, failure, progress, reasonOf } from "../ui/notice.js";
import { showToast } from "../ui/toast.js";

/** @typedef {(scope: Scope) => HTMLElement | null} Answer Draws what came of a call, in the scope's form. */
/** @typedef {{key: () => string, label: string, control: HTMLElement, outlet: HTMLElement}} Place */
/** @typedef {Map<string, {work: Promise<Answer>, outlet: HTMLElement}>} Answers Each with its newest outlet. */

/** The call was answered, and the answer is an error. */
export class Refusal extends Error {
  /** @param {() => import("../dom.js").Child[]} draw */
  constructor(draw) {
    super();
    this.draw = draw;
  }
}

/** Whether a press must do nothing: its call is under way, or its row is about to be replaced. @param {HTMLElement} control */
export const isBusy = (control) => control.ariaDisabled === "true" || Boolean(control.closest("[data-outdated]"));

/** Shows the answer that an earlier drawing of this button has, or waits for. @type {(place: Place, scope: Scope) => void} */
export function resumeAnswer(place, scope) {
  const earlier = scope.answers?.size && scope.answers.get(place.key());
  if (earlier) follow(earlier.work, place, scope);
}

/** @type {(work: Promise<Answer>, place: Place, scope: Scope) => void} */
export function showAnswer(work, place, scope) {
  const [key, shown] = [place.key(), follow(work, place, scope)];
  // A failure must be seen even if its row has left the page.
  work.catch(async (error) => {
    await shown;
    const { outlet } = scope.answers?.get(key) ?? place;
    if (!outlet.isConnected) showToast(failureOf(place, error), { stays: true });
  });
}

/** @type {(place: Place, error: unknown) => HTMLElement} */
const failureOf = ({ label }, error) =>
  failure(`“${label}” failed`, error instanceof Refusal ? error.draw() : reasonOf(error));

/** @type {(work: Promise<Answer>, place: Place, scope: Scope) => Promise<void>} */
async function follow(work, place, scope) {
  const { control, outlet } = place;
  const key = place.key();
  const waiting = progress("Working…");
  fill(outlet, waiting);
  scope.answers?.set(key, { work, outlet });
  assign(control, { "aria-disabled": true });
  const answer = await work.then(
    (draw) => draw(scope),
    (error) => failureOf(place, error),
  );
  assign(control, { "aria-disabled": null });
  if (!answer && scope.answers?.get(key)?.work === work) scope.answers.delete(key);
  // Another action may have taken the outlet since.
  if (!waiting.parentNode) return;
  const dismiss = () => {
    scope.answers?.delete(key);
    fill(outlet);
    control.focus();
  };
  fill(outlet, answer && !answer.matches("p") ? closable(answer, dismiss) : answer);
}
