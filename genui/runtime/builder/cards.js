// The product card and the form, which both report back to the chat.

/** @import { Host } from "../hosts/types.js" */
/** @import { Arguments } from "./arguments.js" */
import { button, fill, h } from "../dom.js";
import { createForm } from "../form/index.js";
import { mayLoad } from "../origins.js";
import { toJson } from "../readers/values.js";
import { badge } from "../ui/badge.js";
import { singleClick } from "../ui/confirm.js";
import { link } from "../ui/link.js";
import { failure, note, reasonOf } from "../ui/notice.js";
import { cartMessage, schemaOf, stockOf } from "./arguments.js";
import "./cards.css";

/** @type {(product: Arguments, host: Host, imageOrigins: string[]) => HTMLElement} */
export function productCard(product, host, imageOrigins) {
  const { productName, price, imageUrl, inStock } = product;
  const alt = `Picture of ${productName}`;
  const image = imageUrl && mayLoad(imageUrl, imageOrigins) && h("img", { src: imageUrl, alt });
  if (image) image.addEventListener("error", () => image.replaceWith(note("The picture could not be loaded.")));
  const { control, outlet } = reporter("Add to Cart", host, () => cartMessage(product));
  control.toggleAttribute("disabled", inStock === false);
  return h(
    "div",
    { class: "stack product" },
    image || (imageUrl && link(imageUrl, alt, host)),
    h("h1", {}, productName),
    h("div", { class: "row" }, h("b", { class: "grow product-price" }, price), badge(stockOf(product))),
    control,
    outlet,
  );
}

/** @type {(form: Arguments, host: Host) => HTMLElement} */
export function formCard(args, host) {
  const form = createForm(schemaOf(args));
  const { control, outlet } = reporter(args.submitLabel || "Submit", host, () => {
    const values = form.read();
    return values && `I submitted the form${args.title ? " “" + args.title + "”" : ""}: ${toJson(values)}`;
  });
  // A sandbox without allow-forms never fires submit.
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.isComposing && !event.repeat)
      control.click();
  }
  const title = args.title && h("h1", {}, args.title);
  return h("div", { class: "stack built-form", onkeydown }, title, form.element, h("div", {}, control), outlet);
}

/**
 * A button that sends a message, if `compose` has one, and the element that shows the outcome.
 * @type {(label: string, host: Host, compose: () => string | null) => {control: HTMLElement, outlet: HTMLElement}}
 */
function reporter(label, host, compose) {
  const outlet = h("div", { class: "outlet" });
  let isSending = false;
  async function send() {
    const message = !isSending && compose();
    if (!message) return;
    isSending = true;
    try {
      const deliver = host.sendMessage ?? host.tryMessage;
      if (!deliver) throw new Error("This host takes no messages from a view.");
      await deliver(message);
      fill(outlet, h("p", { class: "muted", role: "status" }, "Sent to the chat."));
    } catch (error) {
      fill(outlet, failure("It was not sent", reasonOf(error)));
    }
    isSending = false;
  }
  return { control: button(label, singleClick(send), { class: "primary" }), outlet };
}
