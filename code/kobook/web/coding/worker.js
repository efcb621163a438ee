// Loads Pyodide, NumPy and the checker from beside this file, then checks each code
// that the page sends. python.js is the other end.

/** @typedef {{folder: string, sizes: Record<string, number>, checker: string}} Contents */

class Unsupported extends Error {}

/** @param {string} path @param {RequestCache} cache */
async function get(path, cache) {
  const response = await fetch(new URL(path, location.href), { cache });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/**
 * Every file of the runtime, unpacked, by its name.
 * @param {Contents} contents @param {RequestCache} cache
 */
async function download({ folder, sizes }, cache) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const files = Object.keys(sizes).map(async (name) => {
    const counter = new TransformStream({
      transform(chunk, next) {
        loaded += chunk.length;
        postMessage({ kind: "loading", loaded, total });
        next.enqueue(chunk);
      },
    });
    const { body } = await get(`${folder}/${name}`, cache);
    const bytes = body
      ?.pipeThrough(counter)
      .pipeThrough(new DecompressionStream("gzip"));
    return [name.replace(/\.gzip$/, ""), await new Response(bytes).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(files));
}

/** A host may not know that .mjs is JavaScript. @param {ArrayBuffer} bytes */
function load(bytes) {
  return import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
}

/** @returns {Promise<(code: string, task: string) => string>} */
async function start() {
  /** @type {Contents} */
  const contents = await (await get("python.json", "no-cache")).json();
  // The folder's name changes with its files, so any copy in the cache will do,
  // unless that copy is what failed.
  const files = await download(contents, "force-cache").catch(() =>
    download(contents, "reload"),
  );
  // Pyodide would wait for ever on a module that the browser refuses.
  if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw new Unsupported();
  // Pyodide takes its files only by fetching them. It gets these, and no network.
  self.fetch = async (url) => {
    const file = files[String(url).split("/").at(-1) ?? ""];
    const headers = { "Content-Type": "application/wasm" }; // the others need none
    return new Response(file, { status: file ? 200 : 404, headers });
  };
  const { loadPyodide } = await load(files["pyodide.mjs"]);
  const pyodide = await loadPyodide({
    indexURL: new URL(`${contents.folder}/`, location.href).href,
    createPyodideModule: (await load(files["pyodide.asm.mjs"])).default,
    stdin: () => null,
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(files["numpy.zip"], "zip", { extractDir });
  pyodide.FS.writeFile(`${extractDir}/kobook_checker.py`, contents.checker);
  return pyodide.pyimport("kobook_checker").reply_as_json;
}

const started = start();

addEventListener("message", async ({ data: { code, task } }) => {
  let kind = "unloaded";
  try {
    const check = await started;
    kind = "crashed";
    postMessage({ kind: "running" });
    postMessage({ kind: "reply", reply: JSON.parse(check(code, task)) });
  } catch (error) {
    if (error instanceof Unsupported) kind = "unsupported";
    postMessage({ kind, cause: String(error) });
  }
});
