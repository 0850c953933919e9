import js from "@eslint/js";
import globals from "globals";

const MARKUP = "/^(innerHTML|outerHTML|insertAdjacentHTML)$/";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: `MemberExpression[property.name=${MARKUP}]`,
          message: "Names come from users' files, so build elements with lib/dom.js.",
        },
      ],
    },
  },
  {
    files: [".ci/**", "bench/**", "studio/tests/**", "studio/one-file/pack.js"],
    languageOptions: { globals: globals.node },
  },
  { files: ["studio/one-file/**"], languageOptions: { globals: { WORKER_SOURCE: "readonly" } } },
];
