/** @import { Piece, Scope } from "../../runtime/outline/blocks.js" */
/** @import { Part } from "../../runtime/readers/types.js" */
import { firstOf, stack, text, titled } from "../../runtime/outline/blocks.js";
import { pictureOf } from "../../runtime/outline/common.js";
import { filesIn } from "./render.js";

export const outline = titled((_, scope) =>
  firstOf(filesIn(scope.parts), "file", (some) => stack(...some.map((file) => outlineFile(file, scope)))),
);

/** @type {(file: Extract<Part, {kind: "media"}>, scope: Scope) => Piece} */
function outlineFile({ mimeType, base64, name }, scope) {
  // An ellipsis stands for a file that is too large to send again.
  const isDrawable = /^image\/[\w.+-]+$/.test(mimeType) && base64 !== "…";
  if (isDrawable) return pictureOf(`data:${mimeType};base64,${base64}`, name ?? "An image from the tool", scope);
  return text(`The result also holds ${name ?? "a file"} (${mimeType}).`, "muted");
}
