// The grammar, run by the tokenizer that VS Code uses.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const engine = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const source = path.join(__dirname, "prolog.tmLanguage.json");
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(engine).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(source, "utf8"), source),
});

/**
 * The scope of the token where `word` first stands in the last line of a text.
 * @param {string} text
 * @param {string} word
 */
async function scopeOf(text, word) {
  const grammar = await registry.loadGrammar("source.prolog");
  assert(grammar);
  let [ruleStack, scope] = [textmate.INITIAL, ""];
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, ruleStack);
    const token = result.tokens.find(({ endIndex }) => endIndex > line.indexOf(word));
    [ruleStack, scope] = [result.ruleStack, token?.scopes.at(-1) ?? ""];
  }
  return scope;
}

for (const [text, word, scope] of [
  ["p(X) :- q.", "p", "entity.name.function"],
  ["p(Été) :- q.", "É", "variable"],
  ["p :- q.", ":-", "keyword.control"],
  ["p :- X is island.", "island", "constant.other.atom"],
  ["p :- X =.. L.", "=..", "keyword.operator"],
  ["p(0'', X, 0''', Y).", "Y", "variable"],
  ["p(0'%, X).", "X", "variable"],
  ["p('it''s % no', X).", "no", "string"],
  ["p('a\\'b', X).", "X", "variable"],
  ["p('open).\nq(X).", "X", "variable"],
  ["p('a \\\nb', X).", "b", "string"],
  ["/* a\nX */", "X", "comment"],
]) {
  test(`${word} in ${JSON.stringify(text)}`, async () => {
    assert.match(await scopeOf(text, word), new RegExp(`^${scope}`));
  });
}
