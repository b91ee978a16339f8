import { h } from "../dom.js";
import { toneOf } from "../fields/states.js";
import "./badge.css";

/** @type {(text: string, tone?: string) => HTMLElement} */
export const badge = (text, tone = toneOf(text)) => h("span", { class: `badge ${tone}` }, text);
