// The tabs above the editor, and the commands on files below it.

import { closeLintPanel, openLintPanel } from "@codemirror/lint";

import { askName, notify } from "../dialogs.js";
import { baseName, button, byId, fill, onClick } from "../dom.js";
import { acceptDrops, chooseFiles, download } from "../files.js";

/** @import { SourceFile } from "../work/program.js" */
/** @import { Workspace } from "../work/workspace.js" */
/** @import { Editor } from "./editor.js" */

export class FileBar {
  /**
   * @param {Workspace} workspace
   * @param {Editor} editor
   */
  constructor(workspace, editor) {
    this.workspace = workspace;
    this.editor = editor;
    workspace.addEventListener("list", () => this.drawTabs());
    editor.addEventListener("show", () => this.drawTabs());
    editor.addEventListener("update", () => this.drawStatus());
    onClick("new-file", () => this.create());
    onClick("add-files", () => chooseFiles((files) => this.add(files)));
    onClick("download-file", () => download(editor.active, editor.view.state.doc.toString()));
    onClick("rename-file", () => this.rename());
    onClick("reset-file", () => this.reset());
    onClick("remove-file", () => this.remove());
    onClick("problems", () => closeLintPanel(editor.view) || openLintPanel(editor.view));
    acceptDrops(byId("editor-pane"), (files) => this.add(files));
  }

  get files() {
    return this.workspace.program.files;
  }

  /** The file in the view, unless it is one of the library's. */
  get active() {
    return this.files.find(({ name }) => name === this.editor.active);
  }

  drawTabs() {
    const { editor } = this;
    const hadFocus = byId("file-tabs").contains(document.activeElement);
    const names = [...this.files, ...(editor.guest ? [editor.guest] : [])].map(({ name }) => name);
    const tabs = names.map((name) => {
      const isUnique = names.filter((other) => baseName(other) === baseName(name)).length === 1;
      const attributes = { title: name, "aria-current": name === editor.active && "true" };
      return button(isUnique ? baseName(name) : name, () => editor.show(name), attributes);
    });
    const strip = fill(byId("file-tabs"), ...tabs);
    const current = tabs[names.indexOf(editor.active)];
    strip.scrollLeft = current ? current.offsetLeft - strip.clientWidth / 2 : 0;
    if (hadFocus) {
      current?.focus();
    }
    this.drawStatus();
  }

  drawStatus() {
    const { active, workspace } = this;
    const original = active && workspace.originalText(active.name);
    const isMere = !active || !workspace.ownFiles.includes(active);
    byId("reset-file").hidden = original === undefined || original === active?.text;
    byId("rename-file").hidden = isMere;
    byId("remove-file").hidden = active !== undefined && this.files.length === 1;
    byId("remove-file").textContent = isMere ? "Close" : "Delete";

    const { error, warning } = this.editor.countProblems();
    const counts = [
      error && formatCount(error, "error"),
      warning && formatCount(warning, "warning"),
    ];
    const problems = byId("problems");
    problems.textContent =
      counts.filter(Boolean).join(", ") || (active ? "No problems" : "Read-only");
    problems.hidden = active !== undefined && !this.editor.isSurveyed;
    problems.dataset.severity = error ? "error" : warning ? "warning" : "";
  }

  /** @param {string} name */
  isTaken(name) {
    return this.files.some((file) => file.name === name);
  }

  /** @param {string} name */
  freeName(name) {
    let free = name;
    for (let number = 2; this.isTaken(free); number++) {
      free = name.replace(/(\.\w+)?$/, `_${number}$1`);
    }
    return free;
  }

  /**
   * @param {string} title
   * @param {string} value
   * @param {(name: string) => void} accept
   */
  askFileName(title, value, accept) {
    const completed = (/** @type {string} */ name) => (/\.\w+$/.test(name) ? name : `${name}.pl`);
    const objection = (/** @type {string} */ name) => {
      if (name.split("/").some((part) => /^\.*$/.test(part))) {
        return "Use a plain name, such as family.pl.";
      }
      return name !== value && this.isTaken(completed(name)) ? "A file has this name already." : "";
    };
    askName({ title, value, objection }, (name) => accept(name === value ? name : completed(name)));
  }

  create() {
    this.askFileName("New file", this.freeName("program.pl"), (name) => {
      this.add([{ name, text: "" }]);
      this.editor.view.focus();
    });
  }

  /** @param {SourceFile[]} files */
  add(files) {
    for (const { name, text } of files) {
      const free = this.freeName(name);
      this.workspace.setFiles([...this.files, { name: free, text }]);
      this.editor.show(free);
    }
  }

  rename() {
    const old = this.editor.active;
    this.askFileName("Rename the file", old, (name) => {
      this.workspace.setFiles(this.files.map((it) => (it.name === old ? { ...it, name } : it)));
      this.editor.show(name);
    });
  }

  reset() {
    const { active, editor } = this;
    const original = active && this.workspace.originalText(active.name);
    if (active && original !== undefined) {
      editor.replace(active.name, original);
      editor.view.focus();
      const actions = { Undo: () => editor.replace(active.name, active.text) };
      notify("undo", `${baseName(active.name)} is back to its original text.`, { actions });
    }
  }

  remove() {
    const { active, files, editor, workspace } = this;
    if (active && workspace.ownFiles.includes(active)) {
      const restore = () => {
        const file = { ...active, name: this.freeName(active.name) };
        workspace.setFiles(this.files.toSpliced(files.indexOf(active), 0, file));
        editor.show(file.name);
      };
      notify("undo", `${baseName(active.name)} has been deleted.`, { actions: { Undo: restore } });
    }
    editor.guest = active ? editor.guest : null;
    workspace.setFiles(files.filter((file) => file !== active));
    editor.show(this.files[0].name);
    editor.view.focus();
  }
}
