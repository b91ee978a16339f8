import { h } from "../dom.js";
import "./chips.css";

/**
 * A label's own colour is only a dot, so that its text keeps its contrast.
 * @param {{name: string, color?: string}[]} labels
 * @param {number} [most] The others are counted.
 */
export function chips(labels, most = 30) {
  const rest = labels.slice(most).map(({ name }) => name);
  return h(
    "span",
    { class: "chips" },
    labels
      .slice(0, most)
      .map(({ name, color }) => h("span", { class: "chip" }, color && h("i", { style: `background:${color}` }), name)),
    rest.length > 0 && h("span", { class: "muted", title: rest.join(", ") }, `+${rest.length}`),
  );
}
