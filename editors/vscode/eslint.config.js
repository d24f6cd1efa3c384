const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    languageOptions: { sourceType: "commonjs", globals: globals.node },
    rules: { curly: "error", eqeqeq: "error", "max-len": ["error", 100], "prefer-const": "error" },
  },
];
