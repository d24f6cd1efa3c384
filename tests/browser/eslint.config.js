import js from "@eslint/js";
import globals from "globals";

/** The playground takes these from the scripts of the replay page. */
const shared = ["svg", "elementAt", "formatCount", "clip", "Replay", "BoardView"];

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
    files: ["web/src/**/*.js"],
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(shared.map((it) => [it, "readonly"])) },
    },
  },
  {
    files: ["web/site/*.js"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["tests/browser/**/*.js", "benches/browser/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
