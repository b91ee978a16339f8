import { titled } from "../../runtime/outline/blocks.js";
import { tableOf } from "../../runtime/outline/common.js";
import { entriesIn } from "./render.js";

export const outline = titled((_, scope) => tableOf(entriesIn(scope), {}, scope));
