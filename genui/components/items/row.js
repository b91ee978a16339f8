// One thing as a row: its heading, its state and amount, a line of facts, and its time.

/** @import { Child } from "../../runtime/dom.js" */
/** @import { Host } from "../../runtime/hosts/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Member, Roles } from "../../runtime/roles/index.js" */
import { h } from "../../runtime/dom.js";
import { labelsIn } from "../../runtime/fields/names.js";
import { renderField } from "../../runtime/fields/render.js";
import { SETTLED, wordsOf } from "../../runtime/fields/vocabulary.js";
import { shorten } from "../../runtime/format.js";
import { excerptOf, splitHeading } from "../../runtime/richtext/index.js";
import { addressIn } from "../../runtime/roles/signs.js";
import { chips } from "../../runtime/ui/chips.js";
import { people } from "../../runtime/ui/person.js";
import { afterHeading, filled, headOf, peopleOf } from "./face.js";
import { amountsOf, badgesOf, linked, prioritiesOf, progressOf, timesOf } from "./parts.js";
import { statesOf } from "./states.js";
import { factOf, isChoice, prepositionFor, saysNothing } from "./wording.js";

const MAX_EXCERPT = 150;
const MAX_FACT = 60;
const MAX_LABELS = 3;
const MAX_PEOPLE = 2;
const ROWS_LOOKED_AT = 50;

/** @param {string} url */
const siteOf = (url) => /\/\/(?:[^/@]*@)?(?:www\.)?([^/?#]*)/.exec(url)?.[1];

/** A service's own address tells none of its things apart. @param {Member} link */
const leadsToSeveralSites = ({ leaf: { values } }) =>
  values.length < 3 || new Set(values.slice(0, ROWS_LOOKED_AT).map(addressIn).map(siteOf)).size > 1;

/** Either every row has its text among its facts, or none has. @param {Member} body */
const isBrief = ({ leaf }) =>
  leaf.values.slice(0, ROWS_LOOKED_AT).every((value) => typeof value === "string" && value.length <= MAX_FACT);

/** @type {(roles: Roles, row: Fields, host: Host) => HTMLElement} */
export function drawRow(roles, row, host) {
  const { heading, reference, url, standIn } = headOf(roles, row);
  const { authors, assignees } = peopleOf(roles, row, standIn);
  const [excerpt] = filled(roles.body, row).map(({ value }) =>
    excerptOf(splitHeading(afterHeading(value(row), heading)).rest, MAX_EXCERPT),
  );
  const [error] = filled(roles.error, row).map((field) =>
    excerptOf(isChoice(field) ? factOf(field, row) : field.value(row), MAX_EXCERPT),
  );
  const labels = roles.labels.flatMap(({ value }) => labelsIn(value(row)));
  const isFromTheWeb =
    url && excerpt && !roles.state.length && !roles.reference.length && leadsToSeveralSites(roles.link[0]);
  const isExcerptInLine =
    excerpt && !isFromTheWeb && !reference && !roles.author.length && !roles.assignee.length && isBrief(roles.body[0]);
  const facts = filled(roles.others, row).filter((field) => field !== standIn && !saysNothing(field, row));
  // If any row has an assignee, an avatar is an assignee's in all of them.
  const areAssigned = roles.assignee.some(({ leaf }) => leaf.values.length);
  const preposition = authors.length ? prepositionFor(roles, areAssigned) : "";
  /** @type {Child[]} */
  const line = [
    isExcerptInLine && excerpt !== heading && h("span", {}, excerpt),
    reference && h("span", { class: "thing-reference" }, reference),
    ...prioritiesOf(roles, row),
    isFromTheWeb && h("span", {}, siteOf(url)),
    authors.length > 0 &&
      !areAssigned &&
      h("span", { title: roles.author[0].label }, preposition, people(authors, MAX_PEOPLE)),
    assignees.length > 0 && h("span", { title: roles.assignee[0].label }, people(assignees, MAX_PEOPLE)),
    authors.length > 0 &&
      areAssigned &&
      authors[0] !== assignees[0] &&
      h("span", { title: roles.author[0].label }, preposition + authors[0]),
    ...progressOf(roles, row),
    labels.length > 0 && chips(labels, MAX_LABELS),
    ...facts.map((field) =>
      h(
        "span",
        { title: field.label },
        ["person", "link"].includes(field.kind)
          ? renderField(field, row, host, MAX_FACT)
          : shorten(factOf(field, row), MAX_FACT),
      ),
    ),
    // Once a thing is paid or done, it is due no more.
    ...(statesOf(roles, row).some(({ text }) => SETTLED.test(wordsOf(text))) ? [] : timesOf(roles.due, row)),
  ].filter(Boolean);
  const hasDeadlines = roles.due.some(({ leaf }) => leaf.values.length);
  const [marks, times] = [[...badgesOf(roles, row), ...amountsOf(roles, row)], timesOf(roles.time, row, hasDeadlines)];
  const when = times.length > 0 && h("span", { class: "thing-time" }, times);
  const isTimeAbove = !roles.amount.length && !roles.state.length && !hasDeadlines;
  // A time alone does not make a second line. It goes before the marks, so that those still line up.
  const isTimeBefore = !isTimeAbove && !line.length;
  return h(
    "div",
    { class: "thing" },
    h(
      "div",
      { class: "thing-line" },
      h("b", { class: "thing-heading" }, linked(heading, url, host)),
      h("span", { class: "thing-marks" }, isTimeBefore && when, marks, isTimeAbove && when),
    ),
    line.length > 0 &&
      h("div", { class: "thing-line" }, h("div", { class: "thing-facts" }, line), !isTimeAbove && when),
    error && h("p", { class: "thing-excerpt thing-error" }, error),
    !isExcerptInLine && excerpt && excerpt !== heading && h("p", { class: "thing-excerpt" }, excerpt),
  );
}
