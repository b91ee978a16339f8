/** @import { Render } from "../../runtime/component.js" */
/** @import { Host } from "../../runtime/hosts/types.js" */
/** @import { Part } from "../../runtime/readers/types.js" */
import { coversParts, Misfit, titled } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { formatNumber } from "../../runtime/format.js";
import { countRows, firstFew } from "../../runtime/ui/compact.js";
import { DOWNLOAD_ICON, reportingButton } from "../../runtime/ui/copy.js";
import { picture } from "../../runtime/ui/picture.js";
import "./style.css";

const FILES_IN_CARD = 2;

export const coverage = coversParts("media");

/** @type {Render} */
export function render(node, scope) {
  const files = filesIn(scope.parts);
  const figures = (scope.isCard ? firstFew(files, FILES_IN_CARD) : files).map((file) => drawFile(file, scope.host));
  return titled(node, scope, countRows(h("div", { class: "row media" }, figures), files.length, "file"));
}

/** @param {Part[]} parts */
export function filesIn(parts) {
  const files = parts.filter((part) => part.kind === "media");
  if (!files.length) throw new Misfit("It has no images, audio or video.");
  return files;
}

/** @type {(file: Extract<Part, {kind: "media"}>, host: Host) => HTMLElement} */
function drawFile({ mimeType, base64, name }, host) {
  const [, kind = "", subtype = "bin"] = /^(\w+)\/([\w.+-]+)/.exec(mimeType) ?? [];
  const url = `data:${kind}/${subtype};base64,${base64}`;
  const player =
    (kind === "audio" || kind === "video") && h(kind, { controls: true, src: url, "aria-label": name ?? kind });
  const content = kind === "image" ? picture(url, name ?? "An image from the tool", host) : player;
  const size = `${formatNumber(Math.ceil((base64.length * 0.75) / 1000))} kB`;
  const { download } = host;
  const file = { name: name?.split("/").at(-1) || `file.${subtype.split("+")[0]}`, mimeType, blob: base64 };
  const caption = h(
    "figcaption",
    { class: content ? "row" : "row box" },
    name,
    h("span", { class: "muted" }, `${mimeType}, ${size}`),
    download && reportingButton("Download", DOWNLOAD_ICON, () => download(file), "Saved"),
  );
  return h("figure", { class: "stack tight" }, content, caption);
}
