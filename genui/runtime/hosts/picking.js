// Lets the studio's Adjust panel follow clicks in its preview. Nothing here runs until the studio's host names parts.

/** @type {HTMLStyleElement | undefined} */
let style;

/**
 * @param {{selectors: string[], selected: string}} parts CSS selectors: those of the parts, and the one to outline.
 * @param {(selector: string) => void} onClick Gets the innermost part. The click still does what it always does.
 */
export function offerParts({ selectors, selected }, onClick) {
  style ??= document.head.appendChild(document.createElement("style"));
  style.textContent = selected && `${selected}{outline:2px dashed #7c75f2;outline-offset:2px}`;
  document.onclick = (event) => {
    const elements = event.composedPath().filter((each) => each instanceof Element);
    const [innermost] = elements.flatMap((element) => selectors.findLast((each) => element.matches(each)) ?? []);
    if (innermost) onClick(innermost);
  };
}
