// The page's side of the Web Worker. It ends a worker that does not answer, and starts another.
import { byId, config, say } from "./page.js";

const GRACE_SECONDS = 3;
const megabytes = (/** @type {number} */ bytes) => (bytes / 2 ** 20).toFixed(1);

class Lost extends Error {}

export class Python {
  /** @type {Worker | undefined} */ #worker;
  /** @type {Promise<any> | undefined} */ #started;
  /** @type {Promise<unknown>} */ #last = Promise.resolve();
  /** @type {(error: Error) => void} */ #fail = () => {};
  #isWarm = false;

  /** Requests take turns. The answer may be an `error`, in words. @param {...unknown} request @returns {Promise<any>} */
  ask(...request) {
    const answer = this.#last.then(() => this.#persist(request)).catch((error) => {
      this.#end();
      return { error: error.cause === "stopped" ? say("stopped") : say("failed", { why: error.message.trim().split("\n").at(-1) }) };
    });
    return (this.#last = answer);
  }

  stop() {
    this.#fail(new Error("", { cause: "stopped" }));
  }

  /** What ended a worker is left out of the next try, and so costs only itself. @param {unknown[]} request */
  async #persist(request) {
    /** @type {Record<string, string>} */
    const fatal = {};
    for (;;) {
      await (this.#started ??= this.#start());
      try {
        return await this.#send({ request, fatal });
      } catch (error) {
        if (!(error instanceof Lost) || error.message in fatal) throw error;
        fatal[error.message] = String(error.cause);
        this.#end();
      }
    }
  }

  async #start() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    await this.#send({ start: config, site: location.href });
    if (!this.#isWarm) await this.#send({ request: ["warm"], fatal: {}, isQuiet: true });
    this.#isWarm = true;
    byId("progress").hidden = true;
    navigator.serviceWorker?.register("offline.js").catch(() => {});
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = this.#started = undefined;
    byId("progress").hidden = true;
  }

  /** @param {any} message */
  #send(message) {
    const worker = /** @type {Worker} */ (this.#worker);
    let watch = 0;
    const answered = new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onerror = (event) => reject(new Error(event.message ?? "worker.js"));
      worker.onmessage = ({ data }) => {
        clearTimeout(watch);
        if ("answer" in data) resolve(data.answer);
        else if ("failed" in data) reject(data.work ? new Lost(data.work, { cause: data.cause }) : new Error(data.failed));
        else if ("loaded" in data) this.#showLoading(data.loaded);
        else if (data.work) {
          watch = setTimeout(() => reject(new Lost(data.work, { cause: "cpu" })), (data.seconds + GRACE_SECONDS) * 1000);
          if (data.name && !message.isQuiet) byId("status").textContent = say("running", data);
        }
      };
      worker.postMessage(message);
    });
    return answered.finally(() => clearTimeout(watch));
  }

  /** @param {number} loaded */
  #showLoading(loaded) {
    const isDone = loaded >= config.size;
    Object.assign(byId("progress"), { hidden: false, max: config.size, value: loaded });
    if (isDone) byId("progress").removeAttribute("value");
    byId("status").textContent = say(isDone ? "starting" : "loading", { done: megabytes(loaded), size: megabytes(config.size) });
  }
}
