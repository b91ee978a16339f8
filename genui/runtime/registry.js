// The components that this script can draw. The build adds each folder of genui/components, so none is listed by hand.

/** @import { Coverage, Render } from "./component.js" */
/** @import { Outline } from "./outline/blocks.js" */

/**
 * By type. A page has each component's `render`, and the embedded engine has its `outline`.
 * @type {Map<string, {coverage?: Coverage, render?: Render, outline?: Outline}>}
 */
export const components = new Map();

/** @type {(type: string) => Coverage} */
export const coverageOf = (type) => components.get(type)?.coverage ?? {};
