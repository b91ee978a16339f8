import { text, titled } from "../../runtime/outline/blocks.js";
import { codeIn } from "./render.js";

export const outline = titled((_, scope) => text(codeIn(scope)[0], "code"));
