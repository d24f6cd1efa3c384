import js from "@eslint/js";
import globals from "globals";

// Run from the repository's root, as .ci/browser does.
export default [
  js.configs.recommended,
  {
    rules: { curly: "error", eqeqeq: "error", "max-len": ["error", 100], "prefer-const": "error" },
  },
  {
    files: ["src/toplevel/replay/page/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    files: ["tests/browser/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
