/** @import { Render, Source } from "../../runtime/component.js" */
import { coversParts, Misfit, titled } from "../../runtime/component.js";
import { h } from "../../runtime/dom.js";
import { nameOf } from "../../runtime/fields/names.js";
import { shorten } from "../../runtime/format.js";
import { fieldOf, isRecord, toText } from "../../runtime/readers/values.js";
import { CARD_ROWS } from "../../runtime/ui/compact.js";
import { link } from "../../runtime/ui/link.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import "./style.css";

/** @typedef {{uri: string, name?: string, description?: string, mimeType?: string}} Link */

const LINKS_PER_STEP = 40;

export const coverage = coversParts("link");

/** @type {Render} */
export function render(node, scope) {
  const list = h("ul", { class: "box list links" });
  const more = drawInSteps(
    list,
    linksIn(scope),
    LINKS_PER_STEP,
    ({ uri, name, description, mimeType }) => {
      const address = shorten(uri, 200);
      const facts = [name && !scope.isCard && address, mimeType].filter(Boolean).join(" · ");
      const title = h("b", {}, link(uri, name || address, scope.host));
      return h(
        "li",
        { "data-row": true },
        title,
        description && h("p", { class: "prose" }, description),
        facts && h("p", { class: "muted" }, facts),
      );
    },
    { rows: CARD_ROWS, noun: "link" },
  );
  return titled(node, scope, list, more);
}

/** @type {(source: Source) => Link[]} */
export function linksIn({ parts, data }) {
  const links = parts.filter((part) => part.kind === "link");
  if (links.length) return links;
  return (Array.isArray(data) ? data : [data]).map((item) => {
    const candidates = isRecord(item) ? [item.url, item.uri, item.href, ...Object.values(item)] : [item];
    const uri = candidates.find((value) => typeof value === "string" && /^(?:\w+:\/\/|mailto:)\S+$/.test(value));
    if (!uri) throw new Misfit("It is not a list of links.");
    const description = toText(fieldOf(item, "description") ?? fieldOf(item, "snippet"));
    return { uri: toText(uri), name: nameOf(item), description };
  });
}
