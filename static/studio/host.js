// The MCP Apps host as the studio's pages use it: always behind the sandbox proxy, and with links and downloads.
import { ViewHost } from "../genui/view-host.js";
import { toast } from "./toast.js";

/** @import { Options } from "../genui/view-host.js" */

export class StudioHost extends ViewHost {
  /** @param {HTMLElement} stage @param {Options & {sandboxUrl: string}} options */
  constructor(stage, options) {
    super(stage, {
      styles: { "--font-sans": getComputedStyle(document.body).fontFamily },
      openLink,
      download,
      sendMessage: (text) => toast(`In a chat, this sends: ${text}`),
      tellModel() {},
      ...options,
    });
  }
}

/**
 * Puts the word "Loading" in the place of a stage's view, until the view has started.
 * @type {(stage: HTMLElement, isLoading: boolean) => void}
 */
export function markLoading(stage, isLoading) {
  stage.ariaBusy = isLoading ? "true" : null;
}

/**
 * Keeps a view's state for as long as the browser's tab lives.
 * @type {(name: string) => NonNullable<Options["viewState"]>}
 */
export const stateInSession = (name) => ({
  read: () => JSON.parse(sessionStorage.getItem(`view state of ${name}`) ?? "null"),
  write: (state) => sessionStorage.setItem(`view state of ${name}`, JSON.stringify(state)),
});

/** @param {string} url */
function openLink(url) {
  if (!/^(https?:\/\/|mailto:)/i.test(url)) return { isError: true };
  open(url, "_blank", "noopener,noreferrer");
  return {};
}

/** @param {{uri?: string, resource?: {uri: string, text?: string, blob?: string}}[]} contents */
function download(contents) {
  for (const { uri, resource } of contents) {
    if (!resource) {
      if (openLink(String(uri)).isError) return { isError: true };
      continue;
    }
    const data = resource.text ?? Uint8Array.from(atob(resource.blob ?? ""), (each) => each.charCodeAt(0));
    // Whatever type the view names, the file must never open as a page of the studio's origin.
    const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
    const name = decodeURIComponent(resource.uri.split("/").at(-1) ?? "") || "download";
    Object.assign(document.createElement("a"), { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
  return {};
}
