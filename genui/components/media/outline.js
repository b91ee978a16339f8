/** @import { Piece, Scope } from "../../runtime/outline/blocks.js" */
/** @import { Part } from "../../runtime/readers/types.js" */
import { firstOf, stack, text, titled } from "../../runtime/outline/blocks.js";
import { pictureOf } from "../../runtime/outline/common.js";
import { filesIn } from "./render.js";

const MAX_INLINE_IMAGE = 1_000_000;

export const outline = titled((_, scope) =>
  firstOf(filesIn(scope.parts), "file", (some) => stack(...some.map((file) => outlineFile(file, scope)))),
);

/** @type {(file: Extract<Part, {kind: "media"}>, scope: Scope) => Piece} */
function outlineFile({ mimeType, base64, name }, scope) {
  const url = `data:${mimeType};base64,${base64}`;
  const isDrawable = /^image\/[\w.+-]+$/.test(mimeType) && url.length <= MAX_INLINE_IMAGE;
  if (isDrawable) return pictureOf(url, name ?? "An image from the tool", scope);
  return text(`The result also holds ${name ?? "a file"} (${mimeType}).`, "muted");
}
