// Reads a mail's tree of MIME parts.

/** @import { Node } from "./nodes.js" */
import { decodeBytes, decodeWords, fromBase64, fromQuotedPrintable } from "./encodings.js";
import { parseHtml } from "./html.js";
import { element } from "./nodes.js";

/** @type {(part: any) => string} */
const typeOf = (part) => String(part?.mimeType ?? part?.contentType ?? part?.content_type).toLowerCase();

/** @type {(part: any) => any[]} */
const partsOf = (part) => (Array.isArray(part?.parts) ? part.parts : []);

/** @type {(part: any, name: string) => string} */
function headerOf({ headers }, name) {
  const pairs = Array.isArray(headers)
    ? headers.map((each) => [each?.name, each?.value])
    : Object.entries(headers ?? {});
  return String(pairs.find(([key]) => String(key).toLowerCase() === name)?.[1] ?? "");
}

/**
 * How a body that is given as text is encoded. A service that gives `body.data` has already undone that encoding.
 * @type {(part: any) => string}
 */
const encodingOf = (part) => String(part.transferEncoding ?? headerOf(part, "content-transfer-encoding")).toLowerCase();

/**
 * Whether a part, or one inside it, has text to show.
 * @type {(part: any) => boolean}
 */
export const hasMailBody = (part) =>
  typeOf(part).startsWith("multipart/")
    ? partsOf(part).some(hasMailBody)
    : /^text\/(?:plain|html)/.test(typeOf(part)) &&
      !part.filename &&
      (typeof part.body === "string" ? Boolean(encodingOf(part)) : /^[\w+/=\s-]+$/.test(part.body?.data ?? ""));

/** @type {(part: any) => Node[]} */
function bodyOf(part) {
  const [type, parts] = [typeOf(part), partsOf(part).filter(hasMailBody)];
  if (type.startsWith("multipart/alternative")) {
    // Some senders leave the plain text empty.
    const plain = parts.filter((each) => typeOf(each).startsWith("text/plain")).flatMap(bodyOf);
    return plain.length ? plain : bodyOf(parts.at(-1));
  }
  if (parts.length) return parts.flatMap(bodyOf);
  const { body } = part;
  const encoding = typeof body === "string" ? encodingOf(part) : "base64";
  const decode = encoding === "base64" ? fromBase64 : encoding === "quoted-printable" && fromQuotedPrintable;
  const charset = /charset="?([\w-]+)/i.exec(type + headerOf(part, "content-type"))?.[1];
  const text = decode ? decodeBytes(decode(String(body.data ?? body)), charset) : body;
  return text.trim() ? [element("div", type.startsWith("text/html") ? parseHtml(text) : [text])] : [];
}

/** @type {(part: any) => string[]} */
const attachmentsOf = (part) =>
  typeof part?.filename === "string" && part.filename
    ? [decodeWords(part.filename)]
    : partsOf(part).flatMap(attachmentsOf);

/**
 * The text of a mail, followed by the names of its attachments.
 * @type {(part: any) => Node[]}
 */
export function parseMail(part) {
  const names = attachmentsOf(part);
  return [...bodyOf(part), element("p", names.length ? [element("b", ["Attachments:"]), ` ${names.join(", ")}`] : [])];
}
