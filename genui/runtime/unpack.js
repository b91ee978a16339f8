/**
 * Runs the runtime, which a page carries deflated and in base64, at half its size. It becomes an inline script, since
 * hosts allow those and forbid `eval`.
 * @param {string} packed
 */
export async function run(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const text = await new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"))).text();
  const script = Object.assign(document.createElement("script"), { id: "runtime" });
  try {
    script.text = text;
  } catch {
    // @ts-expect-error The host requires Trusted Types, which TypeScript's DOM library lacks.
    script.text = trustedTypes.createPolicy("genui", { createScript: String }).createScript(text);
  }
  document.body.append(script);
}
