// The pieces that a thing's row and its page both show.

/** @import { Child } from "../../runtime/dom.js" */
/** @import { Host } from "../../runtime/hosts/types.js" */
/** @import { Fields } from "../../runtime/readers/types.js" */
/** @import { Member, Roles } from "../../runtime/roles/index.js" */
import { h } from "../../runtime/dom.js";
import { groupOf, nounOf } from "../../runtime/fields/groups.js";
import * as WORDS from "../../runtime/fields/vocabulary.js";
import { badge } from "../../runtime/ui/badge.js";
import { link } from "../../runtime/ui/link.js";
import { percentOf, progressBar } from "../../runtime/ui/progress.js";
import { relativeTime } from "../../runtime/ui/time.js";
import { filled } from "./face.js";
import { stateOf, statesOf } from "./states.js";
import { verbOf } from "./wording.js";

/** @type {(heading: Child, url: string | undefined, host: Host) => Child} */
export const linked = (heading, url, host) => (url && host.openLink ? link(url, heading, host) : heading);

/** @type {(roles: Roles, row: Fields) => HTMLElement[]} */
export const badgesOf = (roles, row) => statesOf(roles, row).map(({ text, tone }) => badge(text, tone));

/** @type {(roles: Roles, row: Fields) => HTMLElement[]} */
export function prioritiesOf(roles, row) {
  const isAtRest = statesOf(roles, row).some(
    ({ text }) => WORDS.AT_REST.test(WORDS.wordsOf(text)) || WORDS.RECOVERED.test(WORDS.wordsOf(text)),
  );
  return filled(roles.priority, row).flatMap((field) => {
    const { text, tone } = stateOf(field, row);
    if (WORDS.NO_PRIORITY.test(WORDS.wordsOf(text))) return [];
    return h("span", { class: `thing-priority ${isAtRest ? "" : tone}`, title: field.label }, text);
  });
}

/**
 * An amount of money or a reading. A bare number needs its label.
 * @type {(roles: Roles, row: Fields) => HTMLElement[]}
 */
export const amountsOf = ({ amount }, row) =>
  filled(amount, row).flatMap(({ number, kind, label, text, exact, showsUnit }) => {
    if (kind === "number" && number(row) === null) return [];
    // A payment of 2500 may well be one of 25.00, so it must not look like a sum of money.
    if (kind === "number" && !showsUnit && WORDS.PAYMENTS.test(nounOf(groupOf([row]))) && /^-?\d{3,}$/.test(exact(row)))
      return h(
        "small",
        { class: "muted", title: "The result does not say whether this is in cents." },
        `Raw ${label.toLowerCase()} ${exact(row)}`,
      );
    const lead = /\bmin\b/i.test(label) ? "from" : showsUnit || kind === "text" ? "" : label;
    return h(
      "span",
      { class: "thing-amount", title: label },
      lead && h("small", { class: "muted" }, `${lead} `),
      text(row),
    );
  });

/** @type {(roles: Roles, row: Fields) => HTMLElement[]} */
export const progressOf = ({ progress }, row) =>
  filled(progress, row).map(({ number, label }) =>
    h("span", { class: "thing-progress" }, progressBar(number(row) ?? 0, label), percentOf(number(row) ?? 0)),
  );

/** @type {(fields: Member[], row: Fields, isBesideADeadline?: boolean) => HTMLElement[]} */
export const timesOf = (fields, row, isBesideADeadline) =>
  filled(fields, row).map((field) => {
    const verb = verbOf(field, isBesideADeadline);
    return h("span", {}, verb && `${verb} `, relativeTime(field, row));
  });
