// What the builder tools show, as blocks.

/** @import { SpecNode } from "../component.js" */
/** @import { Piece, Environment } from "../outline/blocks.js" */
/** @import { Value } from "../readers/types.js" */
/** @import { Arguments } from "./arguments.js" */
import { badge, card, heading, row, stack, text } from "../outline/blocks.js";
import { pictureOf } from "../outline/common.js";
import { cartMessage, NODES, schemaOf, stockOf } from "./arguments.js";

/** @type {(tool: string, environment: Environment, draw: (node: SpecNode, data: Value) => Piece) => Piece} */
export function outlineBuilderTool(tool, environment, draw) {
  /** @type {Arguments} */
  const args = environment.input ?? {};
  if (tool === "createProductCard") {
    const effect = { message: cartMessage(args) };
    return card(
      pictureOf(args.imageUrl ?? "", `Picture of ${args.productName}`, environment),
      heading(args.productName),
      row(text(args.price), badge(stockOf(args))),
      { kind: "button", label: "Add to Cart", effect, isPrimary: true, isDisabled: args.inStock === false },
    );
  }
  const title = args.title ?? "";
  if (tool === "createForm")
    return card(heading(title), { kind: "form", schema: schemaOf(args), label: args.submitLabel || "Submit", title });
  return stack(heading(title, 1), draw(NODES[tool](args), args.data) ?? draw({ type: "auto" }, args.data));
}
