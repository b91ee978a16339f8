// What the builder tools show, as blocks.

/** @import { SpecNode } from "../component.js" */
/** @import { Piece, Setting } from "../outline/blocks.js" */
/** @import { Value } from "../readers/types.js" */
/** @import { Arguments } from "./parts.js" */
import { badge, card, heading, row, stack, text } from "../outline/blocks.js";
import { pictureOf } from "../outline/pieces.js";
import { cartMessage, NODES, schemaOf, stockOf } from "./parts.js";

/** @type {(tool: string, setting: Setting, draw: (node: SpecNode, data: Value) => Piece) => Piece} */
export function outlineBuilderTool(tool, setting, draw) {
  /** @type {Arguments} */
  const args = setting.input ?? {};
  if (tool === "createProductCard") {
    const deed = { message: cartMessage(args) };
    return card(
      pictureOf(args.imageUrl ?? "", `Picture of ${args.productName}`, setting),
      heading(args.productName),
      row(text(args.price), badge(stockOf(args))),
      { kind: "button", label: "Add to Cart", deed, isPrimary: true, isDisabled: args.inStock === false },
    );
  }
  const title = args.title ?? "";
  if (tool === "createForm")
    return card(heading(title), { kind: "form", schema: schemaOf(args), label: args.submitLabel || "Submit", title });
  return stack(heading(title, 1), draw(NODES[tool](args), args.data) ?? draw({ type: "auto" }, args.data));
}
