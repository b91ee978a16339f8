/** @import { Coverage, Render, SpecNode } from "../../runtime/component.js" */
/** @import { Session } from "../../runtime/state/session.js" */
import { h } from "../../runtime/dom.js";
import { toJson } from "../../runtime/readers/values.js";
import { stateOf } from "../../runtime/state/current.js";
import { keepUpdated, live } from "../../runtime/state/live.js";
import { leaveOut, MORE_DETAILS } from "../../runtime/ui/compact.js";
import { choicesOf, createChooser, createTypedInput, textOfChoice, variantOf } from "./inputs.js";
import "./style.css";

/** @type {Coverage} */
export const coverage = { showsNoData: true, followsState: true };

/** @type {Render} */
export function render(node, { session, isCard }) {
  if (!session) return null;
  if (isCard || !session.canSet(node.state)) return drawChoice(node, session, isCard);
  return session.keep([node], () => createControl(node, session));
}

/**
 * A card has no menus or search boxes, but it must say which choice its rows are for.
 * @type {(node: SpecNode, session: Session, isCard: boolean) => HTMLElement}
 */
function drawChoice(node, session, isCard) {
  const choices = choicesOf(node, variantOf(session.describe(node.state)));
  function draw() {
    const text = textOfChoice(stateOf(node.state), choices);
    return text && h("p", { class: "muted" }, `${node.label}: `, h("b", {}, text));
  }
  return leaveOut(
    live(() => [stateOf(node.state)], draw),
    isCard && MORE_DETAILS,
  );
}

/** @type {(node: SpecNode, session: Session) => HTMLElement} */
function createControl(node, session) {
  const described = session.describe(node.state);
  const variant = variantOf(described);
  const choices = choicesOf(node, variant);
  /** The state as it was last seen, and the value that the input last gave or was given. */
  let seen = toJson(stateOf(node.state));
  let held = seen;

  /** @param {unknown} value */
  function onChange(value) {
    if (held !== (held = toJson(value))) session.set({ [node.state]: value });
  }

  const input = choices
    ? createChooser(node.label, choices, described, onChange)
    : createTypedInput(node, variant, described, onChange);
  input.show(stateOf(node.state));
  return keepUpdated(h("div", { class: "control" }, input.element), () => {
    // The state follows the input with a delay, and must not undo what has been typed since.
    if (seen !== (seen = toJson(stateOf(node.state))) && held !== (held = seen)) input.show(stateOf(node.state));
  });
}
