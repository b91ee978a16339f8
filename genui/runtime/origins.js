const ORIGIN = /^(https?:\/\/[a-z0-9.:[\]-]+)(?:[/?#]|$)/i;

/**
 * Whether a picture is inline, or at one of these origins. "https://*.example.com" stands for its subdomains.
 * @param {string} url
 * @param {string[]} origins
 */
export function mayLoad(url, origins) {
  const origin = ORIGIN.exec(url)?.[1].toLowerCase() ?? "";
  const isAllowed = (/** @type {string} */ allowed) => {
    const [scheme, domain] = allowed.split("*");
    return domain ? origin.startsWith(scheme) && origin.endsWith(domain) : origin === allowed;
  };
  return /^data:image\//i.test(url) || origins.some(isAllowed);
}
