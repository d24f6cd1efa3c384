// Starts `gridlog lsp`, which does all the work, and opens files in the REPL.

const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @type {vscode.Terminal | undefined} */
let repl;

/** The command and the options that the settings ask for. */
function settings() {
  const configuration = vscode.workspace.getConfiguration("gridlog");
  return {
    command: String(configuration.get("path") || "gridlog"),
    options: configuration.get("bare") ? ["--bare"] : [],
  };
}

/** @param {vscode.FileSystemWatcher} fileEvents */
async function restart(fileEvents) {
  await deactivate();
  const { command, options } = settings();
  client = new LanguageClient(
    "gridlog",
    { command, args: ["lsp", ...options] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "prolog" })),
      synchronize: { fileEvents },
    },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Cannot start "${command} lsp". Install gridlog, or set gridlog.path to where it is.`,
    );
  }
}

/** Each load has a new REPL, as the last may be in the middle of a query. */
async function load() {
  const document = vscode.window.activeTextEditor?.document;
  const file = document && (await vscode.workspace.save(document.uri))?.fsPath;
  if (!file) {
    return;
  }
  const { command, options } = settings();
  repl?.dispose();
  repl = vscode.window.createTerminal({
    name: "gridlog",
    shellPath: command,
    shellArgs: [...options, file],
    cwd: path.dirname(file),
    isTransient: true,
  });
  repl.show();
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const files = vscode.workspace.createFileSystemWatcher("**/*.{pl,plt,pro}");
  context.subscriptions.push(
    files,
    vscode.commands.registerCommand("gridlog.load", load),
    vscode.commands.registerCommand("gridlog.restart", () => restart(files)),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("gridlog")) {
        await restart(files);
      }
    }),
  );
  await restart(files);
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.dispose();
  }
}

module.exports = { activate, deactivate };
