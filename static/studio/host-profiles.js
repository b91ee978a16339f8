// Makes the preview's host offer a view only what another host is known to offer.
import { StudioHost } from "./host.js";

/** @import { Options } from "../genui/view-host.js" */

/**
 * The facts of genui/host_profiles.py that a preview can imitate.
 * @typedef {object} Profile
 * @property {string} label
 * @property {string[]} capabilities
 * @property {string[]} undeclared_capabilities
 * @property {string[]} display_modes
 * @property {string} max_height
 * @property {number} inset
 * @property {number | null} max_result_length
 */

/** The option that provides each capability. */
const OPTIONS = {
  serverTools: "callTool",
  serverResources: "askServer",
  openLinks: "openLink",
  downloadFile: "download",
  message: "sendMessage",
  updateModelContext: "tellModel",
  viewState: "viewState",
};

const picker = /** @type {HTMLSelectElement} */ (document.getElementById("host-switch"));
const notice = /** @type {HTMLElement} */ (document.getElementById("host-notice"));
/** @type {Record<string, Profile>} */
const profiles = JSON.parse(document.getElementById("host-profiles")?.textContent ?? "{}");
/** @returns {Profile | undefined} */
const chosen = () => profiles[picker.value];

/** @param {() => void} listener */
export function onHostChosen(listener) {
  picker.addEventListener("change", () => {
    const profile = chosen();
    const [card, full] = /** @type {NodeListOf<HTMLInputElement>} */ (
      document.querySelectorAll("#switches [name=mode]")
    );
    full.disabled = profile?.display_modes.includes("fullscreen") === false;
    if (full.disabled) card.click();
    document.getElementById("stage")?.style.setProperty("--host-height", profile?.max_height || "none");
    listener();
  });
}

/** The studio's host, less what the chosen host lacks. */
export class PreviewHost extends StudioHost {
  /** @param {HTMLElement} stage @param {Options & {sandboxUrl: string}} options */
  constructor(stage, options) {
    super(stage, underChosenHost(options));
  }
}

/** @type {<Given extends Options>(options: Given) => Given} */
function underChosenHost(options) {
  const profile = chosen();
  notice.hidden = true;
  if (!profile) return options;
  const offered = [...profile.capabilities, ...profile.undeclared_capabilities];
  const withheld = Object.entries(OPTIONS).filter(([capability]) => !offered.includes(capability));
  return {
    ...options,
    ...Object.fromEntries(withheld.map(([, option]) => [option, undefined])),
    ...(!profile.display_modes.includes("fullscreen") && { onDisplayMode: undefined }),
    hidesMessages: profile.undeclared_capabilities.includes("message"),
    inset: profile.inset,
    refusal: `${profile.label} does not support this.`,
    onMessage(from, message) {
      if (from === "host" && message.method === "ui/notifications/tool-result") warnOfSize(profile, message.params);
      options.onMessage?.(from, message);
    },
  };
}

/** @param {Profile} profile @param {{content?: {text?: string}[], structuredContent?: unknown}} result */
function warnOfSize({ label, max_result_length: limit }, { content, structuredContent }) {
  if (!limit) return;
  const texts = Array.isArray(content) ? content.map((block) => block?.text) : [];
  notice.hidden = [...texts, JSON.stringify(structuredContent)].join("").length <= limit;
  notice.textContent = `This result has over ${limit.toLocaleString()} characters, so ${label} may not give it to the view.`;
}
