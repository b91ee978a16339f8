import { svg } from "../../runtime/dom.js";

const HEIGHT = 220;
const RADIUS = 80;

/**
 * @param {number[]} shares Fractions that add up to one.
 * @param {string} total What to write in the middle.
 * @param {number} width
 * @returns {import("./plot.js").Drawing}
 */
export function drawDonut(shares, total, width) {
  const [cx, cy] = [width / 2, HEIGHT / 2];
  let turned = 0;
  const ends = shares.map((share) => (turned += share));
  const slices = shares.map((share, index) =>
    svg("circle", {
      class: `chart-slice chart-color-${index}`,
      cx,
      cy,
      r: RADIUS,
      pathLength: 360,
      "stroke-dasharray": `${share < 1 ? Math.max(share * 360 - 1.2, share * 120) : 360} 360`,
      transform: `rotate(${(ends[index] - share) * 360 - 90} ${cx} ${cy})`,
    }),
  );
  const middle = svg(
    "text",
    { class: "chart-total", x: cx, y: cy + 6, "font-size": Math.min(17, 170 / total.length) },
    total,
  );
  return {
    element: svg("svg", { width, height: HEIGHT }, ...slices, middle),
    indexAt(x, y) {
      const turn = Math.atan2(cx - x, y - cy) / (2 * Math.PI) + 0.5;
      return Math.abs(Math.hypot(x - cx, y - cy) - RADIUS) < 30 ? ends.findIndex((end) => turn <= end) : -1;
    },
    highlight(index) {
      slices.forEach((slice, other) => slice.classList.toggle("chart-faded", index >= 0 && other !== index));
      return cx + (ends[index] - shares[index] / 2 < 0.5 ? RADIUS : -RADIUS);
    },
  };
}
