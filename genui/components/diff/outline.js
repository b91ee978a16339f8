import { textOf } from "../../runtime/component.js";
import { text, titled } from "../../runtime/outline/blocks.js";

export const outline = titled((_, scope) => text(textOf(scope, "diff"), "code"));
