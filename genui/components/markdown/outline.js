import { textOf } from "../../runtime/component.js";
import { text, titled } from "../../runtime/outline/blocks.js";
import { isRichText, toPlainText } from "../../runtime/richtext/index.js";
import { isDocumentInParts } from "./render.js";

export const outline = titled((_, scope) =>
  isDocumentInParts(scope.parts)
    ? scope.draw({ type: "auto" })
    : text(isRichText(scope.data) ? toPlainText(scope.data) : textOf(scope, "markdown")),
);
