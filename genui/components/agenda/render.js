/** @import { Coverage, Render } from "../../runtime/component.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
import { rowsOf, titled } from "../../runtime/component.js";
import { fieldsForRows } from "../../runtime/design/fields.js";
import { h } from "../../runtime/dom.js";
import { emptyState } from "../../runtime/ui/notice.js";
import { rolesShown } from "../items/face.js";
import { drawList } from "../items/list.js";
import { drawRow } from "../items/row.js";
import { statesOf } from "../items/states.js";
import { calendarOf } from "./days.js";
import "./style.css";

/** @type {Coverage} */
export const coverage = { showsEveryField: () => true, replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const rows = rowsOf(scope.data);
  if (!rows.length) return titled(node, scope, emptyState());
  const roles = rolesShown(node, rows, () => fieldsForRows(rows));
  const { start, zone, arrange, dayOf, hoursOf } = calendarOf(roles, rows);
  const rest = { ...roles, time: roles.time.filter((field) => field !== start) };

  /** @param {Fields} row */
  function draw(row) {
    const [from, ...others] = hoursOf(row);
    // An event that goes ahead needs no word on that.
    const goesAhead = statesOf(roles, row).every(({ text }) => /^(?:confirmed|active|scheduled|busy)$/i.test(text));
    const hours = h(
      "div",
      { class: "event-hours", title: start.text(row) },
      from,
      others.map((words) => words && h("small", { class: "muted" }, words)),
    );
    return h("div", { class: "event" }, hours, drawRow(goesAhead ? { ...rest, state: [] } : rest, row, scope.host));
  }
  /** @param {Fields} row */
  const groupOf = (row) => dayOf(row) + (zone && ` · ${zone}`);
  return titled(node, scope, drawList({ rows, roles, noun: "event", draw, arrange, groupOf }, node, scope));
}
