/** @import { Render } from "../component.js" */
/** @import { Host } from "../hosts/types.js" */
/** @import { Part } from "../readers/types.js" */
import { Misfit, titled } from "../component.js";
import { h } from "../dom.js";
import { formatNumber } from "../format.js";
import { DOWNLOAD_ICON } from "../table/export.js";
import { reportingButton } from "../widgets/copy.js";
import { picture } from "../widgets/picture.js";

/** @type {Render} */
export function render(node, scope) {
  const files = scope.parts.filter((part) => part.kind === "media");
  if (!files.length) throw new Misfit("It has no images, audio or video.");
  return titled(
    node,
    scope,
    h(
      "div",
      { class: "row media" },
      files.map((file) => drawFile(file, scope.host)),
    ),
  );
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
