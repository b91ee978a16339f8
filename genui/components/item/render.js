/** @import { Coverage, Render, Scope } from "../../runtime/component.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Member } from "../../runtime/roles/index.js" */
import { actionBar } from "../../runtime/actions/bar.js";
import { recordOf, titled } from "../../runtime/component.js";
import { fieldsForPage } from "../../runtime/design/fields.js";
import { componentForList } from "../../runtime/design/things.js";
import { h } from "../../runtime/dom.js";
import { labelsIn } from "../../runtime/fields/names.js";
import { renderField } from "../../runtime/fields/render.js";
import { counted, shorten } from "../../runtime/format.js";
import { excerptOf } from "../../runtime/richtext/index.js";
import { chips } from "../../runtime/ui/chips.js";
import { leaveOut, leftOut, more } from "../../runtime/ui/compact.js";
import { link } from "../../runtime/ui/link.js";
import { textBlock } from "../../runtime/ui/text.js";
import { shortTime } from "../../runtime/ui/time.js";
import { filled, headOf, rolesShown } from "../items/face.js";
import { amountsOf, badgesOf, linked, prioritiesOf, progressOf } from "../items/parts.js";
import { factOf, isChoice, labelOnPage, nounFor } from "../items/wording.js";
import { allFieldsOf } from "./all-fields.js";
import { bodiesOf, listsOf } from "./content.js";
import "./style.css";

const MAX_TEXT_ABOVE_A_LIST = 100;
const MAX_ADDRESS = 32;
const FACTS_IN_A_CARD = 6;
const FACTS_IN_A_FULLER_CARD = 4;

/** @type {Coverage} */
export const coverage = { showsEveryField: () => true, replacesFallback: true };

/** @type {Render} */
export function render(node, scope) {
  const record = recordOf(scope.data);
  const roles = rolesShown(node, [record], () => fieldsForPage(record));
  const { heading, reference, url, standIn } = headOf(roles, record);
  const [bodies, lists] = [bodiesOf(roles, record), listsOf(record)];
  const labels = roles.labels.flatMap(({ value }) => labelsIn(value(record)));
  const { author, assignee, start, end, time, due, others } = roles;
  const facts = filled([author, assignee, start, end, time, due, others].flat(), record).filter(
    (each) => each !== standIn,
  );
  const room = !scope.isCard ? Infinity : bodies.length + lists.length ? FACTS_IN_A_FULLER_CARD : FACTS_IN_A_CARD;
  // A card has room for a text or for a list.
  const isBrief = bodies.every((body) => excerptOf(body).length <= MAX_TEXT_ABOVE_A_LIST);
  const marks = [...badgesOf(roles, record), ...prioritiesOf(roles, record), ...progressOf(roles, record)];

  const head = h(
    "div",
    { class: "stack item-head", "data-row": true },
    h(
      "div",
      { class: "thing-line" },
      h(
        "h2",
        { class: "thing-heading" },
        linked(heading, url, scope.host),
        reference && h("span", { class: "muted" }, ` ${reference}`),
      ),
      amountsOf(roles, record),
    ),
    marks.length + labels.length > 0 && h("div", { class: "row" }, marks, labels.length > 0 && chips(labels)),
  );
  return titled(
    node,
    scope,
    h(
      "article",
      { class: "stack item" },
      head,
      filled(roles.error, record).map(({ text }) => h("div", { class: "thing-error" }, textBlock(text(record)))),
      facts.length > 0 && leaveOut(drawFacts(facts.slice(0, room), record, scope), more(facts.length - room, "field")),
      actionBar(node.actions, record, scope),
      bodies.map((body, index) => scope.render({ type: "markdown" }, body, `body${index}`)),
      lists.map(({ title, rows }, index) =>
        !scope.isCard || (!index && isBrief)
          ? scope.render({ ...componentForList(rows), title }, rows, title)
          : leftOut(nounFor(rows, "") ? counted(rows.length, nounFor(rows, "")) : title.toLowerCase()),
      ),
      !scope.isCard && allFieldsOf(record, scope),
    ),
  );
}

/** @type {(field: Member, record: Fields) => boolean} */
const isWide = ({ kind, clock, text }, record) =>
  kind === "date" ? Boolean(clock(record)?.suffix) : /\S{20}|.{36}/.test(text(record));

/** @type {(facts: Member[], record: Fields, scope: Scope) => HTMLElement} */
const drawFacts = (facts, record, { host }) =>
  h(
    "dl",
    { class: "item-facts" },
    facts.map((field) =>
      h(
        "div",
        { "data-row": true, class: isWide(field, record) && "item-wide" },
        h("dt", { class: "muted", title: field.field }, labelOnPage(field)),
        h("dd", {}, drawValue(field, record, host)),
      ),
    ),
  );

/** @type {(field: Member, record: Fields, host: Scope["host"]) => ReturnType<typeof renderField>} */
function drawValue(field, record, host) {
  if (field.kind === "date" && !field.isRelative) return shortTime(field, record);
  if (field.kind === "text" && isChoice(field)) return factOf(field, record);
  if (field.kind !== "link") return renderField(field, record, host);
  const address = field.exact(record);
  return link(address, shorten(address.replace(/^https?:\/\/(?:www\.)?/, ""), MAX_ADDRESS), host);
}
