import { firstOf, link, stack, text, titled } from "../../runtime/outline/blocks.js";
import { linksIn } from "./render.js";

export const outline = titled((_, scope) =>
  firstOf(linksIn(scope), "link", (some) =>
    stack(...some.map(({ uri, name, description }) => stack(link(name ?? uri, uri), text(description ?? "", "muted")))),
  ),
);
