// Runs a component's script as the body of an async function. Hosts allow no eval, but they do allow an inline script.

import { h } from "../../../runtime/dom.js";

/** Stack traces name the script by this. */
export const SCRIPT_NAME = "custom.js";

const HANDLER_ATTRIBUTE = /\bon[a-z]+=\\?["'][^>]*/g;
const CALL = /([\w$]+)\(/g;
const DECLARATION = /\b(?:function|const|let|var)\s+([\w$]+)\s*[(=]/g;

/** @type {(script: string, html: string) => Promise<void>} */
export async function runScript(script, html) {
  // All on the script's first line, so that errors give its own line numbers.
  const shared = calledByAttributes(script, html).map((name) => `window.${name}=(...args)=>${name}(...args);`);
  const source = `document.currentScript.main=async()=>{${shared.join("")}${script}\n}\n//# sourceURL=${SCRIPT_NAME}`;
  /** @type {HTMLScriptElement & {main?: () => Promise<unknown>}} */
  const element = h("script", {}, source);
  document.head.append(element);
  await element.main?.();
}

/**
 * The script's functions that an attribute such as onclick="move()" will look for among the globals.
 * @type {(script: string, html: string) => string[]}
 */
function calledByAttributes(script, html) {
  /** @type {(text: string, pattern: RegExp) => string[]} */
  const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
  const called = namesIn(`${html}>${script}`.match(HANDLER_ATTRIBUTE)?.join(" ") ?? "", CALL);
  return namesIn(script, DECLARATION).filter((name) => called.includes(name));
}
