import { svg } from "../dom.js";
import "./sparkline.css";

/**
 * A small line with no axes, as wide as its container. A null leaves a gap, and a dot marks the latest number.
 * @param {(number | null)[]} numbers From the earliest to the latest.
 * @param {string} label What the line shows, for a screen reader.
 * @param {number[]} [times] When each number is. Without times, the numbers are evenly spaced.
 */
export function sparkline(numbers, label, times = [...numbers.keys()]) {
  const [toX, toY] = [times, numbers.flatMap((number) => (number === null ? [] : -number))].map(scaleOver);
  const points = numbers.map((number, n) => number !== null && `${toX(times[n])} ${toY(-number)}`);
  const line = points.map((point, n) => (point ? `${points[n - 1] ? "L" : "M"}${point}` : "")).join("");
  const lone = points.filter((point, n) => point && !points[n - 1] && !points[n + 1]);
  const last = points.findLast(Boolean);
  return svg(
    "svg",
    { class: "sparkline", role: "img", "aria-label": label, viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { d: line }),
    dots(lone, 3),
    dots(last ? [last] : [], 6),
  );
}

/**
 * A stroke of no length still has its round ends, and stays round when the picture is stretched.
 * @type {(points: (string | false)[], size: number) => SVGElement}
 */
const dots = (points, size) => svg("path", { d: points.map((point) => `M${point}h0`).join(""), "stroke-width": size });

/**
 * Maps the lowest number to 0 and the highest to 100. If they are the same, it maps them to the middle.
 * @type {(numbers: number[]) => (number: number) => number}
 */
function scaleOver(numbers) {
  const low = numbers.reduce((a, b) => Math.min(a, b), Infinity);
  const span = numbers.reduce((a, b) => Math.max(a, b), -Infinity) - low;
  return (number) => (span ? Math.round(((number - low) / span) * 1000) / 10 : 50);
}
