// The global `view`. CUSTOM_API in genui/components/custom describes it to models.

/** @import { SpecNode } from "../../../runtime/component.js" */
/** @import { ToolResult, Value } from "../../../runtime/readers/types.js" */
/** @import { Environment } from "../../../runtime/render.js" */
/** @import { CallAnswer, MessageFromFrame, Setup } from "../messages.js" */
import { fill, h } from "../../../runtime/dom.js";
import { prepareFields } from "../../../runtime/fields/reading.js";
import { readResult } from "../../../runtime/readers/index.js";
import { entriesOf, isRecord, parseJson, toRecord, toText } from "../../../runtime/readers/values.js";
import { renderWithFallbacks } from "../../../runtime/render.js";
import { dropColumns, restore } from "../../../runtime/shell/fit.js";
import { describeOmissions } from "../../../runtime/shell/omissions.js";
import { surface } from "../../../runtime/ui/compact.js";
import { BUILT_IN } from "./styles.js";

/**
 * @typedef {object} View
 * @property {Value} data
 * @property {Record<string, unknown>} input
 * @property {Setup["appearance"]["theme"]} theme
 * @property {(listener: (theme: string) => void) => void} onTheme
 * @property {(target: Element | string, component: SpecNode, data?: Value) => void} render
 * @property {(name: string, args?: Record<string, unknown>) => Promise<Value>} callTool
 */

/** A call was refused, was declined, or failed. */
export class CallError extends Error {}

/**
 * A script would trip over a bigint at its first sum or JSON.stringify, so it gets the digits as text.
 * @type {(value: Value) => Value}
 */
function withoutBigInts(value) {
  if (Array.isArray(value)) return value.map(withoutBigInts);
  if (isRecord(value)) return toRecord(entriesOf(value).map(([key, member]) => [key, withoutBigInts(member)]));
  return typeof value === "bigint" ? String(value) : value;
}

/**
 * @param {Setup} setup
 * @param {(message: MessageFromFrame) => void} send
 */
export function createApi({ data: json, findsItems, input, tools, appearance, isCard }, send) {
  /** @type {Map<number, (answer: CallAnswer) => void>} */
  const pending = new Map();
  let lastId = 0;
  /** @type {((theme: string) => void)[]} */
  const themeListeners = [];
  /** @type {{x: number, y: number} | undefined} */
  let pressed;
  /** @param {Event} event */
  function notePress({ target }) {
    const box = target instanceof Element ? target.getBoundingClientRect() : undefined;
    pressed = box && { x: box.left + box.width / 2, y: box.bottom };
  }
  for (const type of ["click", "keydown", "change", "drop"]) addEventListener(type, notePress, { capture: true });

  /** @type {(name: string, args: Record<string, unknown>, showsFailure: boolean) => Promise<ToolResult>} */
  const call = (name, args, showsFailure) =>
    new Promise((resolve, reject) => {
      pending.set(++lastId, ({ result, error }) => (result ? resolve(result) : reject(new CallError(error))));
      send({ type: "call", id: lastId, name, args, showsFailure, pressed });
    });

  /** @type {Environment} */
  const environment = {
    host: {},
    tileUrl: null,
    input,
    // To a built-in component every tool is read-only, since the view outside the frame asks for confirmation.
    findTool: (name = "") =>
      tools.includes(name) ? { name, title: name, readOnly: true, call: (args) => call(name, args, true) } : undefined,
    rerun() {},
    isCard,
    open() {},
  };

  surface.isCard = isCard;
  // The card cannot look into this frame, so built-in components are fitted to their width here.
  const widths = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      restore(document.body);
      for (const drawn of document.querySelectorAll(`.${BUILT_IN}`)) dropColumns(drawn);
      send({ type: "omissions", words: describeOmissions(document.body) });
    }),
  );

  /** @type {View} */
  const view = {
    data: withoutBigInts(parseJson(json)),
    input,
    theme: appearance.theme,

    onTheme(listener) {
      themeListeners.push(listener);
    },

    render(target, component, data = view.data) {
      const element = typeof target === "string" ? document.querySelector(target) : target;
      if (!(element instanceof Element)) throw new TypeError(`view.render needs an element, but got ${target}.`);
      prepareFields({ data, parts: [] }, component);
      const drawn = renderWithFallbacks(component, { data, parts: [] }, environment).element;
      drawn.classList.toggle("compact", isCard);
      fill(element, h("div", { class: BUILT_IN }, drawn));
      if (isCard) widths.observe(drawn);
    },

    async callTool(name, args = {}) {
      const { status, data } = readResult(await call(name, args, false), !findsItems);
      if (status === "error") throw new CallError(toText(data) || "The tool reported an error.");
      return withoutBigInts(data);
    },
  };

  return {
    view,

    /** @param {CallAnswer} answer */
    onAnswer(answer) {
      pending.get(answer.id)?.(answer);
      pending.delete(answer.id);
    },

    /** @param {View["theme"]} theme */
    onTheme(theme) {
      if (theme === view.theme) return;
      view.theme = theme;
      for (const listener of themeListeners) listener(theme);
    },
  };
}
