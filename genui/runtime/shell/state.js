// Keeps the components' memories while the result stays the same, and stores them with the host for a reload.

/** @import { Host } from "../hosts/types.js" */
/** @import { ToolResult } from "../readers/types.js" */
import { memoriesIn } from "../memory.js";
import { isRecord, toJson } from "../readers/values.js";
import { hashOf } from "../state/rows.js";
import { OUT_OF_DATE } from "../state/session.js";
import { essenceOf } from "./calls.js";

const SAVE_INTERVAL_MS = 400;

/** @param {ToolResult} result */
const fingerprintOf = (result) => hashOf(toJson(essenceOf(result)));

/** @param {Host} host */
export function keepState({ savedState, stateStore }) {
  /** @type {Record<string, unknown>} */
  let values = isRecord(savedState?.values) ? { ...savedState.values } : {};
  /** The fingerprint of the result that the values belong to. A large result pays for it only once there are values. */
  let owner = savedState?.result;
  /** @type {ToolResult | undefined} */
  let current;
  let [isResting, isStale] = [false, false];

  /** Saves at once, and then at intervals, since each key typed into a search is a change. */
  function save() {
    isStale = isResting;
    if (isResting || !stateStore || !current) return;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (isStale) save();
    }, SAVE_INTERVAL_MS);
    const entries = Object.entries(values).sort((a, b) => toJson(a).length - toJson(b).length);
    const state = () => (entries.length ? { result: owner, values: Object.fromEntries(entries) } : null);
    while (entries.length && new Blob([toJson(state())]).size > stateStore.maxBytes) entries.pop();
    // A host that fails to store the state costs the person only a sort order or a filter.
    stateStore.save(state()).catch(() => {});
  }

  /** @param {ToolResult} result */
  return function memoriesFor(result) {
    if (result !== current && (!owner || owner !== fingerprintOf(result))) {
      // Whichever result the view shows by now, a reload brings back the host's.
      values = Object.fromEntries(Object.entries(values).filter(([key]) => key.endsWith(`#${OUT_OF_DATE}`)));
      owner = undefined;
    }
    current = result;
    return memoriesIn(values, () => {
      if (result !== current) return;
      owner ??= fingerprintOf(result);
      queueMicrotask(save);
    });
  };
}
