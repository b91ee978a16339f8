/** @import { Coverage, Render, Scope, SpecNode } from "../../runtime/component.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Roles } from "../../runtime/roles/index.js" */
import { actionBar, actionsOfRows } from "../../runtime/actions/bar.js";
import { rowsOf, titled } from "../../runtime/component.js";
import { fieldsForMessages } from "../../runtime/design/fields.js";
import { assign, fill, h, iconButton } from "../../runtime/dom.js";
import { sortedBy } from "../../runtime/fields/order.js";
import { shorten } from "../../runtime/format.js";
import { excerptOf } from "../../runtime/richtext/index.js";
import { isOpaque } from "../../runtime/roles/plumbing.js";
import { countRows, firstFew, leaveOut, ROWS_SURELY_SHOWN, troubleIn } from "../../runtime/ui/compact.js";
import { drawInSteps } from "../../runtime/ui/more.js";
import { emptyState } from "../../runtime/ui/notice.js";
import { avatar } from "../../runtime/ui/person.js";
import { listsOf } from "../item/content.js";
import { filled, peopleOf, rolesShown } from "../items/face.js";
import { badgesOf, linked, timesOf } from "../items/parts.js";
import { signalsOf } from "../items/states.js";
import { factOf, nounFor, remarkOnPage, saysNothing } from "../items/wording.js";
import "./style.css";

const MESSAGES_PER_STEP = 50;
const MESSAGES_IN_A_CARD = 4;
const MAX_ID = 11;
const END_OF_AN_ID = 4;
const MAX_EXCERPT = 220;
const MORE_ICON = "M3 8h.01M8 8h.01M13 8h.01";

/** @type {Coverage} */
export const coverage = { showsEveryField: () => true, replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const given = rowsOf(scope.data);
  if (!given.length) return titled(node, scope, emptyState());
  const roles = rolesShown(node, given, () => fieldsForMessages(given));
  const rows = sortedBy(given, node.sort);
  const [list, remark] = [h("ol", { class: "stack thread" }), remarkOnPage(given)];
  if (!scope.isCard) {
    const more = drawInSteps(list, rows, MESSAGES_PER_STEP, (row) => drawMessage(roles, row, node, scope), {
      memory: scope.memory,
    });
    return titled(node, scope, list, more, remark && h("small", { class: "muted" }, remark));
  }
  // Entries with no text, such as notes that someone has joined, are left to the full view.
  const spoken = rows.filter((row) => filled(roles.body, row).length);
  const few = firstFew(spoken.length ? spoken : rows, MESSAGES_IN_A_CARD);
  fill(
    list,
    few.map((row) => drawMessage(roles, row, node, scope)),
  );
  return titled(
    node,
    scope,
    rows.length > ROWS_SURELY_SHOWN && troubleIn(signalsOf(roles, rows)),
    leaveOut(countRows(list, rows.length, nounFor(given, "message")), remark),
    actionBar(actionsOfRows(node.actions, rows, scope), rows[0], scope),
  );
}

/** The last digits of a long id are enough to tell the speakers apart. @param {string} id */
const userWithId = (id) => h("span", { title: id }, `User ${id.length > MAX_ID ? `…${id.slice(-END_OF_AN_ID)}` : id}`);

/** @type {(roles: Roles, row: Fields, node: SpecNode, scope: Scope) => HTMLElement} */
function drawMessage(roles, row, node, scope) {
  const [name = "Unknown"] = peopleOf(roles, row).authors;
  const [url] = roles.link.map(({ exact }) => exact(row));
  const bodies = filled([...roles.title, ...roles.body], row).map(({ value }) => value(row));
  const times = timesOf(roles.time, row);
  const facts = filled(roles.others, row)
    .filter((field) => !saysNothing(field, row))
    .map((field) => h("span", {}, shorten(factOf(field, row), 60)));
  const head = h(
    "div",
    { class: "row thread-head" },
    h("b", {}, /^\d+$/.test(name) || isOpaque(name) ? userWithId(name) : name),
    h("span", { class: "thing-facts" }, times.length ? linked(times[0], url, scope.host) : "", facts),
    badgesOf(roles, row),
  );
  const content = h(
    "div",
    { class: "stack thread-content" },
    head,
    filled(roles.error, row).map(({ text }) => h("p", { class: "thing-error" }, text(row))),
  );
  if (!bodies.length && !facts.length) content.append(h("p", { class: "muted" }, "No text"));
  if (scope.isCard) content.append(...bodies.map((body) => h("p", { class: "prose" }, excerptOf(body, MAX_EXCERPT))));
  else {
    const fields = h("div", { class: "outlet" });
    const opener = iconButton("All fields", MORE_ICON, () => {
      assign(opener, { "aria-expanded": !fields.hasChildNodes() });
      fill(fields, !fields.hasChildNodes() && scope.render({ type: "tree" }, row));
    });
    head.append(assign(opener, { "aria-expanded": false }));
    const replies = listsOf(row).map(({ rows }) => scope.render({ type: "auto" }, rows) ?? "");
    content.append(
      ...bodies.map((body) => scope.render({ type: "markdown" }, body) ?? ""),
      ...actionBar(node.actions, row, scope),
      fields,
      ...replies,
    );
  }
  return h("li", { "data-row": true }, avatar(name), content);
}
