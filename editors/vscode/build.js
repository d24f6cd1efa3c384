// Bundles the extension with its dependencies, so that the package needs no node_modules.

const fs = require("node:fs");
const esbuild = require("esbuild");

esbuild.buildSync({
  entryPoints: ["extension.js"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});
fs.copyFileSync("../../LICENSE", "LICENSE");
