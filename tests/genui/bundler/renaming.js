// Reads [{before, after, shared}] as JSON, and prints each way in which a script and its renamed copy differ, other
// than by a one-to-one renaming of its own variables.
import { readFileSync } from "node:fs";
import { analyze } from "eslint-scope";
import { parse } from "espree";

const LAYOUT = ["start", "end", "range", "shorthand"];

/** Statements, with a declaration of its own for each variable. */
const oneByOne = (nodes) =>
  nodes.flatMap((node) => node?.declarations?.map((each) => ({ ...node, declarations: [each] })) ?? [node]);

function faultsOf({ before, after, shared }) {
  const [original, renamed] = [before, after].map((source) => parse(source, { ecmaVersion: "latest", range: true }));
  const { through } = analyze(original, { ecmaVersion: 2022, sourceType: "module" }).globalScope;
  const globals = new Set(
    through.map(({ identifier }) => identifier.name).filter((name) => !Object.hasOwn(shared, name)),
  );
  const newNames = new Map(Object.entries(shared));
  const oldNames = new Map([...newNames].map(([old, name]) => [name, old]));
  const faults = [];

  function compareVariables(old, name) {
    if (globals.has(old) && name !== old) faults.push(`the global ${old} became ${name}`);
    if ((newNames.get(old) ?? name) !== name) faults.push(`${old} became both ${newNames.get(old)} and ${name}`);
    if ((oldNames.get(name) ?? old) !== old) faults.push(`${oldNames.get(name)} and ${old} both became ${name}`);
    newNames.set(old, name);
    oldNames.set(name, old);
  }

  function compare(a, b, isProperty) {
    if (!a || !b || typeof a !== "object") {
      if (a !== b) faults.push(`${a} became ${b}`);
    } else if (a.type === "Identifier" && !isProperty) compareVariables(a.name, b.name);
    else {
      if (a.type === "VariableDeclaration" && b.kind === "let" && a.kind === "const") a.kind = "let";
      if (Array.isArray(a) && Array.isArray(b)) [a, b] = [a, b].map(oneByOne);
      for (const key of Object.keys({ ...a, ...b }).filter((name) => !LAYOUT.includes(name))) {
        compare(a[key], b[key], !a.computed && (key === "key" || key === "property"));
      }
    }
  }

  compare(original, renamed, false);
  return faults;
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).flatMap(faultsOf)));
