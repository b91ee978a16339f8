import { h } from "../dom.js";
import { formatNumber } from "../format.js";
import "./progress.css";

/**
 * A share in whole percents. Only nothing is 0%, and only the whole is 100%.
 * @param {number} fraction
 */
export function percentOf(fraction) {
  /** @param {number} share */
  const write = (share) => formatNumber(share, { style: "percent" });
  if (fraction > 0 && fraction < 0.005) return `<${write(0.01)}`;
  if (fraction >= 0.995 && fraction < 1) return `>${write(0.99)}`;
  return (fraction > 1 && fraction < 1.005 ? ">" : "") + write(Math.round(fraction * 100) / 100);
}

/**
 * A thin bar that is as wide as its container.
 * @param {number} fraction How much is filled, from 0 to 1. The bar stops at its ends.
 * @param {string} label What it measures, for a screen reader.
 * @param {string} [text] The value in words, such as "7 of 12".
 */
export function progressBar(fraction, label, text = percentOf(fraction)) {
  const points = Math.min(Math.max(fraction, 0), 1) * 100;
  const states = { "aria-label": label, "aria-valuenow": Math.round(points), "aria-valuetext": text };
  return h("span", { class: "progress-bar", role: "progressbar", ...states }, h("span", { style: `width:${points}%` }));
}
