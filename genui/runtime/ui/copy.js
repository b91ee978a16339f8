import { h, iconButton } from "../dom.js";

const COPY_ICON = "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8";
export const DOWNLOAD_ICON = "M8 2v8M5 7l3 3 3-3M2.5 13.5h11";
const FEEDBACK_MS = 2500;

/**
 * A sandboxed frame is refused the Clipboard API, but may still copy a selection during a click.
 * @param {string} text
 */
export async function copy(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const area = h("textarea", { class: "visually-hidden", style: "position:fixed;top:0", readonly: true }, text);
  document.body.append(area);
  area.select();
  const isCopied = document.execCommand("copy");
  area.remove();
  focused?.focus({ preventScroll: true });
  if (!isCopied) await navigator.clipboard.writeText(text);
}

/**
 * An icon button that briefly shows whether its action succeeded.
 * @param {string} label
 * @param {string} path Its icon.
 * @param {() => Promise<unknown>} act
 * @param {string} done
 */
export function reportingButton(label, path, act, done) {
  const feedback = h("span", { class: "muted", "aria-live": "polite" });
  let timer = 0;
  const onclick = async () => {
    feedback.textContent = await act().then(
      () => done,
      () => `${label} failed`,
    );
    clearTimeout(timer);
    timer = setTimeout(() => feedback.replaceChildren(), FEEDBACK_MS);
  };
  return h("span", { class: "row", style: "gap:0" }, feedback, iconButton(label, path, onclick));
}

/** @param {() => string} getText */
export const copyButton = (getText) => reportingButton("Copy", COPY_ICON, () => copy(getText()), "Copied");
