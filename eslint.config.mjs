import js from "@eslint/js";

import { UNCHECKED } from "./.ci/unchecked.mjs";

export default [
  { ignores: UNCHECKED },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "no-undef": "off", // tsc finds these, and it knows what the page's other scripts declare.
    },
  },
  {
    // A page joins its scripts into one, so another script may use a name of the top level.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
