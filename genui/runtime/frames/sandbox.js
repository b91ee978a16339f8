// Patches the page so that ordinary markup works in a sandbox, where a form would otherwise never submit.

export function patchForSandbox() {
  window.addEventListener("click", onClick);
  window.addEventListener("keydown", onKeyDown);
  // The view takes calls only from a frame that has the focus, which a touch or a drag does not always bring.
  window.addEventListener("pointerdown", ({ isTrusted }) => isTrusted && window.focus(), true);
  HTMLFormElement.prototype.requestSubmit = function (submitter) {
    if (this.noValidate || this.reportValidity())
      this.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter }));
  };
  // No Content Security Policy covers WebRTC.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(window, name);
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (event.defaultPrevented || !(event.target instanceof Element)) return;
  const control = /** @type {HTMLButtonElement | null} */ (event.target.closest("button, input"));
  if (control?.type !== "submit" || !control.form) return;
  event.preventDefault();
  control.form.requestSubmit(control);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key, target, isComposing, defaultPrevented } = event;
  if (key !== "Enter" || isComposing || defaultPrevented || !(target instanceof HTMLInputElement)) return;
  if (!target.form || ["button", "submit", "reset", "file"].includes(target.type)) return;
  event.preventDefault();
  if (!event.repeat) target.form.requestSubmit();
}
