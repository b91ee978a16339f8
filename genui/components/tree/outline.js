import { text, titled } from "../../runtime/outline/blocks.js";
import { toJson } from "../../runtime/readers/values.js";

export const outline = titled((_, { data }) => text(toJson(data, 2), "code"));
