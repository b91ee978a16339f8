/** @import { Block, Outline } from "../../runtime/outline/blocks.js" */
import { argumentsOf } from "../../runtime/form/schema.js";
import { row, stack, text } from "../../runtime/outline/blocks.js";
import { argumentFedBy, callAfter } from "../../runtime/outline/calls.js";
import { toText } from "../../runtime/readers/values.js";
import { stateOf } from "../../runtime/state/current.js";
import { choicesOf, textOfChoice, variantOf } from "./inputs.js";

const MAX_BUTTONS = 12;

/** @type {Outline} */
export function outline(node, scope) {
  const [value, fed] = [stateOf(node.state), argumentFedBy(node.state, scope)];
  const root = fed?.tool.inputSchema;
  const argument = fed && { schema: argumentsOf(root).properties[fed.name], root, isRequired: false, isOwn: false };
  const choices = choicesOf(node, variantOf({ first: value, argument }));
  const current = textOfChoice(value, choices);
  const caption = text(`${node.label}: ${current || "not chosen"}`, "muted");
  if (choices && choices.length <= MAX_BUTTONS) {
    // The query that the present choice feeds has a button of its own.
    const others = choices.filter((choice) => toText(/** @type {any} */ (choice.value)) !== toText(value));
    /** @type {Block[]} */
    const buttons = others.flatMap(({ label, value: chosen }) => {
      const effect = callAfter({ [node.state]: chosen }, scope);
      return effect ? { kind: "button", label: label || "–", effect } : [];
    });
    return (current || buttons.length > 0) && row(caption, buttons);
  }
  // The endpoint puts what was typed in the place of this mark, once it has the call.
  const effect = fed && callAfter({ [node.state]: { $argument: fed.name } }, scope);
  const fallback = stack(current && caption);
  if (!fed || !effect) return fallback;
  const fixed = Object.entries(effect.arguments ?? {}).filter(([name]) => name !== fed.name);
  return {
    kind: "call",
    label: "Apply",
    fields: [fed.name],
    titles: { [fed.name]: node.label },
    values: value === null ? {} : { [fed.name]: value },
    effect: { ...effect, arguments: Object.fromEntries(fixed) },
    fallback,
  };
}
