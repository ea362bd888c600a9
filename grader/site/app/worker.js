// Two Pythons in one Web Worker: the grader, and the guest that runs the student's code.
import { Guest } from "./guest.js";

/** @type {any} */ let service;
/** @type {Guest} */ let guest;

/** @param {Record<string, string>} paths @param {string} site @returns {Promise<Record<string, any>>} */
async function download(paths, site) {
  let loaded = 0;
  const each = Object.entries(paths).map(async ([name, path]) => {
    const response = await fetch(new URL(path, site), { cache: "force-cache" });
    if (!response.ok || !response.body) throw new Error(`${path} (${response.status})`);
    let body = response.body.pipeThrough(new TransformStream({
      transform(chunk, next) {
        postMessage({ loaded: (loaded += chunk.length) });
        next.enqueue(chunk);
      },
    }));
    if (name === "wasm") body = body.pipeThrough(new DecompressionStream("gzip"));
    return [name, await new Response(body).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(each));
}

/** @param {any} config @param {string} site */
async function start(config, site) {
  const scripts = [config.loader, config.module].map((path) => import(new URL(path, site).href));
  const [files, { loadPyodide }, module] = await Promise.all([download(config.downloads, site), ...scripts]);
  // Pyodide gets its files from memory, and nothing in this worker reaches the network again.
  self.fetch = async (url) => {
    const isWasm = String(url).endsWith(".wasm");
    return new Response(isWasm ? files.wasm : files.stdlib, { headers: isWasm ? { "Content-Type": "application/wasm" } : {} });
  };
  const load = async (/** @type {string[]} */ ...archives) => {
    const python = await loadPyodide({
      indexURL: site,
      lockFileContents: new TextDecoder().decode(files.lock),
      packageBaseUrl: site,
      createPyodideModule: module.default,
      env: { PYTHONHASHSEED: "0", PYTHONPATH: "/kit", HOME: "/home/pyodide" },
      stdout() {},
    });
    for (const name of archives) python.unpackArchive(files[name], "zip", { extractDir: "/kit" });
    python.runPython("import importlib, sys; sys.dont_write_bytecode = True; importlib.invalidate_caches()");
    return python;
  };
  const [grader, second] = await Promise.all([load("libraries", "kit", "assignment"), load("kit")]);
  second.FS.writeFile("/kit/simpleeval.py", grader.FS.readFile("/kit/simpleeval.py"));
  guest = new Guest(second);
  service = grader.pyimport("grader.site.service").Service(config.name, config.language, (/** @type {string} */ it) => guest.call(it));
}

onmessage = async ({ data }) => {
  try {
    if (data.start) await start(data.start, data.site);
    guest.fatal = data.fatal ?? {};
    const answer = data.request ? JSON.parse(service.answer(JSON.stringify(data.request))) : {};
    if (!guest.lost) postMessage({ answer });
  } catch (error) {
    if (!guest?.lost) postMessage({ failed: String(error) });
  }
};
