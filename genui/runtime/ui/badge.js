import { h } from "../dom.js";
import "./badge.css";

const TONES = Object.entries({
  success:
    /^(?:ok|success(?:ful)?|succeeded|active|paid|done|completed?|pass(?:ed|ing)?|healthy|approved|delivered|resolved|merged|online|enabled|ready|available|in stock)$/,
  danger:
    /^(?:err(?:or)?|fail(?:ed|ing|ure)?|fatal|critical|urgent|blocked|rejected|declined|denied|overdue|unhealthy|down|offline|expired|out of stock)$/,
  warning: /^(?:warn(?:ing)?|pending|waiting|queued|degraded|paused|on hold|refunded|high|in review|low stock)$/,
  info: /^(?:info|notice|new|open|running|in progress|processing|shipped|scheduled)$/,
});

/** @param {string} status */
export function toneOf(status) {
  const words = status.toLowerCase().replace(/[_-]/g, " ");
  return TONES.find(([, pattern]) => pattern.test(words))?.[0] ?? "neutral";
}

/** @type {(text: string, tone?: string) => HTMLElement} */
export const badge = (text, tone = toneOf(text)) => h("span", { class: `badge ${tone}` }, text);
