// An unapproved view's real calls are confirmed outside its frame, where it cannot press the button.

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

/** Rejects unless the user agrees. @param {string} name @param {unknown} args */
export async function requireConsent(name, args, reason = "Nobody has approved this view.") {
  /** @type {HTMLDialogElement} */
  const dialog = byId("consent");
  if (dialog.open) throw new Error("The call was not made.");
  byId("consent-reason").textContent = reason;
  byId("consent-tool").textContent = name;
  byId("consent-arguments").textContent = JSON.stringify(args, null, 2);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue !== "yes") throw new Error("The call was not made.");
}
