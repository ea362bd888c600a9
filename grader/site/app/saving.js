// A student's work in the browser's storage. A new release of the site never writes here.
const MOST_VERSIONS = 30;
const MINUTES = 5;
// Several courses may share a host, and so a storage.
const SITE = new URL(".", location.href).pathname;

/** @typedef {{code: string, at: number, score?: number}} Version */

export class Saved {
  /** @param {string} name */
  constructor(name, onFailure = () => {}) {
    this.prefix = `search-grader 1 ${SITE} ${name} `;
    this.onFailure = onFailure;
    /** The code as this tab last read or wrote it. @type {string | null} */
    this.seen = this.read("code");
  }

  /** @param {string} what */
  read(what) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + what) ?? "null");
    } catch {
      return null;
    }
  }

  /** When storage is full, the oldest versions make room. @param {string} what @param {any} value */
  write(what, value) {
    const versions = what === "versions" ? value : this.versions();
    do {
      try {
        if (what !== "versions" && versions.length < this.versions().length) {
          localStorage.setItem(`${this.prefix}versions`, JSON.stringify(versions));
        }
        localStorage.setItem(this.prefix + what, JSON.stringify(value));
        return;
      } catch {
        continue;
      }
    } while (versions.length > 1 && versions.pop());
    this.onFailure();
  }

  /** Newest first. @returns {Version[]} */
  versions() {
    return this.read("versions") ?? [];
  }

  /** @param {string} code @param {number} [score] */
  keep(code, score) {
    const all = this.versions();
    const same = all.find((it) => it.code === code);
    const version = { code, at: Date.now(), score: score ?? same?.score };
    this.write("versions", [version, ...all.filter((it) => it !== same)].slice(0, MOST_VERSIONS));
  }

  /** What this would replace is kept if another tab wrote it, or no version is recent. @param {string} code */
  save(code) {
    const stored = this.read("code");
    const isDue = Date.now() - (this.versions()[0]?.at ?? 0) > MINUTES * 60_000;
    if (stored !== null && (stored !== this.seen || isDue)) this.keep(stored);
    this.write("code", (this.seen = code));
  }

  /** @param {(code: string) => void} take hears of what another tab has written */
  follow(take) {
    const look = () => {
      const stored = this.read("code");
      if (stored !== null && stored !== this.seen) take((this.seen = stored));
    };
    addEventListener("storage", look);
    addEventListener("pageshow", look);
  }
}
