import js from "@eslint/js";
import globals from "globals";

const AS_TEXT = "Text stays text: build elements instead.";

export default [
  { ignores: [".peers/", ".venv/", "dist/", "genui/runtime/built/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: AS_TEXT })),
      ],
    },
  },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
];
