// The Python that runs the student's code, held to its limits. See execution/child/guest.py.
const SIGABRT = 6;
const SLOWER = 2; // than Python on a computer
const SPARE_MB = 64;
const AGAIN_MS = 50; // a signal that never paused would interrupt its own handler, without end

let mostBytes = Infinity;
// Past the limit, Python gets a MemoryError.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > mostBytes) throw new RangeError("memory");
  return grow.call(this, pages);
};

export class Guest {
  /** By the work that ended an earlier worker, the cause. @type {Record<string, string>} */
  fatal = {};
  lost = false;
  #deadline = Infinity;
  #work = "";
  #name = "";

  /** @param {any} python */
  constructor(python) {
    this.guest = python.pyimport("grader.execution.child.guest").Guest(this.#allow.bind(this));
    // Python looks at this cell now and then. Shared memory would need special headers; a clock does not.
    const get = () => {
      if (performance.now() < this.#deadline) return 0;
      this.#deadline = performance.now() + AGAIN_MS;
      return SIGABRT;
    };
    python.setInterruptBuffer(Object.defineProperty({}, 0, { get, set() {} }));
  }

  /** @param {string} request */
  call(request) {
    if (this.lost) return JSON.stringify([[], "died", 0]);
    const { call: [method, ...values], case: name, memory_mb: megabytes } = JSON.parse(request);
    [this.#work, this.#name] = [method === "start" ? "start" : values[0], name];
    if (this.#work in this.fatal) return JSON.stringify([name ? ['{"ready": true}'] : [], this.fatal[this.#work], 0]);
    const began = performance.now();
    let cause = "";
    mostBytes = (megabytes + SPARE_MB) * 2 ** 20;
    try {
      this.guest[method](...values);
    } catch (error) {
      cause = this.#causeOf(error);
    }
    [this.#deadline, mostBytes] = [Infinity, Infinity];
    if (this.lost) return JSON.stringify([[], "died", 0]);
    postMessage({});
    const [lines, isLate] = JSON.parse(this.guest.take());
    return JSON.stringify([lines, this.fatal[this.#work] ?? (isLate ? "cpu" : cause), (performance.now() - began) / 1000 / SLOWER]);
  }

  /** Says whether to go on. @param {number} seconds @param {string} statement */
  #allow(seconds, statement) {
    this.#work = statement || this.#work;
    this.#deadline = performance.now() + 1000 * SLOWER * seconds;
    postMessage({ work: this.#work, name: this.#name, seconds: SLOWER * seconds });
    return !(this.#work in this.fatal);
  }

  /** An error that is not Python's own has broken the interpreter. @param {any} error */
  #causeOf(error) {
    if (error?.type) return error.type === "MemoryError" ? "memory" : "died";
    this.lost = true;
    const isTooDeep = /stack|recursion/i.test(String(error));
    postMessage({ failed: String(error), work: this.#work, cause: isTooDeep ? "recursion" : "died" });
    return "died";
  }
}
