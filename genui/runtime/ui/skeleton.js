import { h } from "../dom.js";
import "./skeleton.css";

/**
 * Holds the place of a result that has not arrived.
 * @param {boolean} isRunning Whether the host has started the call. Until then nothing moves, since it may never start.
 */
export const skeleton = (isRunning, text = isRunning ? "Running…" : "Waiting for the tool to run") =>
  h(
    "div",
    { class: isRunning ? "skeleton running" : "skeleton", role: "status" },
    [1, 2, 3].map(() => h("i")),
    h("small", { class: "muted" }, text),
  );
