// .ci/lint runs ESLint in the top folder, so the paths here start from there.
import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names and comments must stay text: build elements with dom.js.",
}));

export default [
  { ignores: ["build/", "runs/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "no-sequences": ["error", { allowInParentheses: false }],
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup],
    },
  },
  { files: ["**/page/**"], languageOptions: { globals: globals.browser } },
  { files: ["frontends/standalone/workers/**"], languageOptions: { globals: globals.worker } },
  { files: ["frontends/standalone/*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
