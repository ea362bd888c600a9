// The editor, and the marks that findings and replays leave in it.
import { byId, make, say } from "./page.js";

export class Editor {
  /** @param {string} code @param {() => void} grade */
  constructor(code, grade) {
    this.view = /** @type {any} */ (window).CodeMirror(byId("editor"), {
      value: code,
      mode: "python",
      theme: "site",
      lineNumbers: true,
      indentUnit: 4,
      matchBrackets: true,
      screenReaderLabel: say("editor"),
      extraKeys: {
        Tab: (/** @type {any} */ it) => it.execCommand(it.somethingSelected() ? "indentMore" : "insertSoftTab"),
        "Shift-Tab": "indentLess",
        "Ctrl-/": "toggleComment",
        "Ctrl-Enter": grade,
        "Cmd-Enter": grade,
        "Ctrl-S": () => {},
        Esc: () => /** @type {any} */ (document.querySelector("[aria-selected=true]")).focus(),
      },
    });
    /** How to take each mark away again, by its kind. @type {Record<string, (() => void)[]>} */
    this.marks = { findings: [], step: [] };
    this.view.on("change", () => this.showStep([], -1));
  }

  /** @returns {string} */
  get code() {
    return this.view.getValue();
  }

  set code(code) {
    const [cursor, { left, top }] = [this.view.getCursor(), this.view.getScrollInfo()];
    this.showFindings([]);
    this.view.setValue(code);
    this.view.setCursor(cursor);
    this.view.scrollTo(left, top);
  }

  /** @param {{line: number, title: string, decided: boolean}[]} findings */
  showFindings(findings) {
    this.#clear("findings");
    for (const { line, title, decided } of findings) {
      this.#shade("findings", line - 1, decided ? "line-decided" : "line-seen");
      const note = this.view.addLineWidget(line - 1, make("div", { className: "line-note", textContent: title }));
      this.marks.findings.push(() => note.clear());
    }
    if (findings.length) this.view.scrollIntoView({ line: findings[0].line - 1, ch: 0 }, 80);
  }

  /** Lines count from 0. @param {number[]} ran @param {number} acting */
  showStep(ran, acting, variables = "") {
    this.#clear("step");
    for (const line of ran) this.#shade("step", line, "line-ran");
    this.#shade("step", acting, "line-acting");
    byId("variables").textContent = variables;
  }

  /** @param {string} kind @param {number} line @param {string} name */
  #shade(kind, line, name) {
    if (!this.view.getLineHandle(line)) return;
    const handle = this.view.addLineClass(line, "background", name);
    this.marks[kind].push(() => this.view.removeLineClass(handle, "background", name));
  }

  /** @param {string} kind */
  #clear(kind) {
    for (const undo of this.marks[kind].splice(0)) undo();
  }
}
