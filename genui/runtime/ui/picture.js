/** @import { Host } from "../hosts/types.js" */
import { h } from "../dom.js";
import { link } from "./link.js";
import { note } from "./notice.js";
import "./picture.css";

/**
 * An inline picture, or a link to one that would take an outside request.
 * @param {string} url
 * @param {string} alt
 * @param {Host} host
 */
export function picture(url, alt, host) {
  if (!/^data:image\//i.test(url)) return link(url, alt || url, host);
  const image = h("img", { class: "picture", src: url, alt });
  image.addEventListener("error", () => image.replaceWith(note("This image cannot be shown.")));
  return image;
}
