import { h } from "../dom.js";
import "./person.css";

/**
 * Initials on a colour that is always the same for one name. A view loads no image.
 * @param {string} name
 */
export function avatar(name) {
  const words = name.split("@", 2)[name[0] === "@" ? 1 : 0].match(/\p{L}[\p{L}\p{M}\d'’]*/gu) ?? ["#"];
  const initials = (name.includes(" ") && words.length > 1 ? [words[0], words.at(-1)] : [words[0]]).map(
    ([first] = "") => first,
  );
  const hue = [...name].reduce((sum, letter) => (sum * 31 + Number(letter.codePointAt(0))) % 360, 0);
  // As generated content, the initials are neither read out nor copied with the name.
  return h("i", {
    class: "avatar",
    style: `--hue:${hue}`,
    "data-initials": initials.join("").toUpperCase(),
    "aria-hidden": true,
  });
}

/**
 * @param {string[]} names
 * @param {number} [most] The others are counted.
 */
export function people(names, most = 12) {
  const rest = names.slice(most);
  return h(
    "span",
    { class: "people" },
    names.slice(0, most).map((name) => h("span", { class: "person" }, avatar(name), h("span", {}, name))),
    rest.length > 0 && h("span", { class: "muted", title: rest.join(", ") }, `+${rest.length}`),
  );
}
