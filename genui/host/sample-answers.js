// Answers a view's tool calls from samples, for the studio's previews and the checks. No tool runs.
// It imports nothing, because the checks get it as text.

/** @typedef {{name: string, arguments: Record<string, unknown>, result?: any, url?: string}} Sample */

/**
 * @typedef {object} SampledTool
 * @property {boolean} readOnly
 * @property {Sample[]} samples Of two samples that match equally, the first answers.
 * @property {Record<string, unknown>} [defaults] What the tool's schema gives an argument that a call leaves out.
 */

/**
 * @typedef {object} Answer
 * @property {"same call" | "other call" | "last page" | "not run" | "no sample"} kind "not run" is for a tool that may
 *   change data. "other call" means that the sample was saved with other arguments.
 * @property {unknown} [result] Left out if there is no sample.
 * @property {Sample} [sample]
 */

/**
 * @param {SampledTool} tool
 * @param {{name: string, args: Record<string, unknown>, purpose?: string}} call
 * @param {(sample: Sample) => unknown} [load] Fetches a sample's result.
 * @returns {Promise<Answer>}
 */
export async function answerFromSamples(tool, { name, args, purpose }, load = ({ result }) => result) {
  const { readOnly, samples, defaults = {} } = tool;
  const ranked = samples
    .map((sample) => ({ sample, ...compare(sample.arguments, args, defaults) }))
    .sort((a, b) => b.equal - a.equal || a.unequal - b.unequal || a.oneSided - b.oneSided);
  /** @type {Answer | undefined} */
  let failure;
  for (const { sample, unequal, oneSided } of ranked) {
    const isSame = !unequal && !oneSided;
    // Any other sample would repeat its rows, page after page.
    if (purpose === "page" && !isSame) continue;
    const result = /** @type {any} */ (await load(sample));
    /** @type {Answer} */
    const answer = { kind: !readOnly ? "not run" : isSame ? "same call" : "other call", result, sample };
    if (!result?.isError || (isSame && readOnly)) return answer;
    failure ??= answer;
  }
  if (purpose === "page") return { kind: "last page", result: { content: [] } };
  if (readOnly) return failure ?? { kind: "no sample" };
  return {
    kind: "not run",
    result: { content: [{ type: "text", text: `This is a preview, so ${name} did not run.` }] },
  };
}

/**
 * Counts the arguments that two calls agree on, disagree on, and that only one of them has.
 * @type {(saved: Record<string, unknown>, asked: Record<string, unknown>, defaults: Record<string, unknown>) => {equal: number, unequal: number, oneSided: number}}
 */
function compare(saved, asked, defaults) {
  const given = [saved, asked].map(textsOf);
  // A default that neither call spells out says nothing about how alike they are.
  const implied = [...textsOf(defaults)].filter(([name]) => given.some((each) => each.has(name)));
  const [ours, theirs] = given.map((each) => new Map([...implied, ...each]));
  const shared = [...ours.keys()].filter((name) => theirs.has(name));
  const equal = shared.filter((name) => ours.get(name) === theirs.get(name)).length;
  return { equal, unequal: shared.length - equal, oneSided: ours.size + theirs.size - 2 * shared.length };
}

/**
 * Each given argument as text, since a view sends a large integer as its digits.
 * @param {Record<string, unknown>} args
 */
const textsOf = (args) =>
  new Map(
    Object.entries(args)
      .filter(([, value]) => value !== null && value !== undefined)
      .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  );
