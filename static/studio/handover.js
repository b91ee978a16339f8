// What a view hands its host to pass on: links, files and words.

/** @param {string} url */
export function openLink(url) {
  if (!/^(https?:\/\/|mailto:)/i.test(url)) return { isError: true };
  open(url, "_blank", "noopener,noreferrer");
  return {};
}

/** @param {{uri?: string, resource?: {uri: string, text?: string, blob?: string}}[]} contents */
export function download(contents) {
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

/** @param {{content?: {text?: string}[], structuredContent?: unknown}} params */
export function textOf({ content = [], structuredContent }) {
  const texts = [...content.map((block) => block.text), structuredContent && JSON.stringify(structuredContent)];
  return texts.filter(Boolean).join("\n");
}
