/** @import { Render } from "../component.js" */
import { Misfit } from "../component.js";

/** @type {Render} */
export function render() {
  throw new Misfit("It cannot be drawn as a chart.");
}
