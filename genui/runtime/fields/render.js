/** @import { Child } from "../dom.js" */
/** @import { Host } from "../hosts/types.js" */
/** @import { Value } from "../readers/types.js" */
/** @import { Field } from "./types.js" */
import { h } from "../dom.js";
import { shorten } from "../format.js";
import { isRecord } from "../readers/values.js";
import { badge } from "../ui/badge.js";
import { chips } from "../ui/chips.js";
import { link } from "../ui/link.js";
import { people } from "../ui/person.js";
import { relativeTime } from "../ui/time.js";
import { groupOf } from "./groups.js";
import { labelsIn, peopleIn } from "./names.js";
import { MAX_PREVIEW } from "./preview.js";
import { stateInWords } from "./states.js";

/** @type {(field: Field, row: Value, host: Host, maxLength?: number) => Child} */
export function renderField(field, row, host, maxLength = MAX_PREVIEW) {
  if (field.value(row) === null) return h("span", { class: "muted", title: "No value" }, "–");
  const text = field.text(row);
  // A query's values are shown as they would have to be typed in the next query.
  const isWorded = isRecord(row) && /status|boolean/.test(field.kind) && !groupOf([row]).isQuery;
  if (text && field.kind === "status")
    return badge(shorten(isWorded ? stateInWords(text) : text, maxLength), field.tone(row));
  if (isWorded && /^(?:true|false)$/.test(text)) return text === "true" ? "Yes" : "No";
  if (field.kind === "person") return people(peopleIn(field.value(row)));
  if (field.kind === "labels") return chips(labelsIn(field.value(row)));
  if (field.isRelative) return relativeTime(field, row);
  return field.kind === "link" ? link(text, shorten(text, maxLength), host) : shorten(text, maxLength);
}
