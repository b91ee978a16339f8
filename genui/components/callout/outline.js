/** @import { Outline } from "../../runtime/outline/blocks.js" */
import { interpolate } from "../../runtime/component.js";
import { badge, card, text } from "../../runtime/outline/blocks.js";
import { TONES } from "./render.js";

/** @type {Outline} */
export function outline(node, { data }) {
  const { title = "", tone = "info" } = node;
  const [heading, message] = [title, node.text].map((template) => interpolate(template, data));
  return (heading || message) && card(badge(heading || TONES[tone].name, tone), text(message));
}
