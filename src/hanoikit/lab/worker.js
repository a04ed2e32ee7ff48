// Python's own thread. The first message brings its files, and each later one a request.

const HOME = "https://lab.invalid/"; // Never asked: `fetch` answers from the page's own files.

async function unpacked(text) {
  const bytes = Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (it) => it.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// A site's Content-Security-Policy may forbid these. Pyodide would then wait for ever.
async function isAllowed() {
  const emptyModule = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
  const tries = [WebAssembly.compile(emptyModule), import("data:text/javascript,")];
  return Promise.all(tries).then(() => true, () => false);
}

async function loadPython(files, tell) {
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    const headers = { "Content-Type": "application/wasm" }; // No other file's type matters.
    return new Response(await unpacked(files[name]), { headers });
  };
  const script = async (name) =>
    import(`data:text/javascript,${encodeURIComponent(await (await fetch(name)).text())}`);
  const [{ loadPyodide }, core] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  tell(0.2);
  const python = await loadPyodide({
    indexURL: HOME,
    createPyodideModule: core.default,
    env: { PYTHONHASHSEED: "0" },
    stdout() {}, // The tester records the output. What gets past it would swamp the console.
    stderr() {},
    fsInit: async (FS, { sitePackages }) => {
      FS.writeFile(`${sitePackages}/sitecustomize.py`, new Uint8Array(await unpacked(files["sitecustomize.py"])));
    },
  });
  tell(0.7);
  python.FS.writeFile("/hanoikit.zip", new Uint8Array(await unpacked(files["hanoikit.zip"])));
  python.runPython(`import sys; sys.path.append("/hanoikit.zip")`);
  return python;
}

async function start(files) {
  if (!(await isAllowed())) return postMessage({ failure: "forbidden" });
  const python = await loadPython(files, (progress) => postMessage({ progress }));
  const runner = python.pyimport("hanoikit.lab.runner").Runner((job) => postMessage({ job }));
  onmessage = ({ data }) => {
    const reply = JSON.parse(runner.answer(JSON.stringify(data)));
    postMessage({ reply, memory: python._module.HEAPU8.length });
  };
  postMessage({ progress: 1 });
}

onmessage = ({ data }) => start(data).catch((error) => postMessage({ failure: String(error) }));
