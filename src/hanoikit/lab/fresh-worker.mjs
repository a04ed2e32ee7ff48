// A Python for other people's code. It is confined, and after each run it is as it was before.
// This reaches into Emscripten, so look at it again whenever Pyodide's version changes.

const MAX_MEMORY = 1e9, MAX_WRITTEN = 300e6, COST_OF_A_FILE = 15e3; // Bytes.

// WebAssembly can reach nothing but the functions that it imports. These take and give only
// numbers, and touch only the clock, and files that exist in memory. All the others are shut:
// with them go JavaScript's objects, the network, and anything that could outlast a run.
const HARMLESS = new Set([
  ...`fd_close fd_read fd_write fd_sync fd_fdstat_get fd_seek fd_pread fd_pwrite _try_fcntl64
    environ_sizes_get environ_get random_get clock_res_get clock_time_get emscripten_date_now
    emscripten_get_now _tzset_js _timegm_js _mktime_js _localtime_js _gmtime_js
    emscripten_get_heap_max _Py_CheckEmscriptenSignals_Helper _PyEM_TrampolineCall_JS`.split(/\s+/),
  ...`openat faccessat chdir fchdir getcwd chmod fchmod dup dup3 pipe fcntl64 ioctl fdatasync
    stat64 fstat64 lstat64 newfstatat getdents64 mkdirat rmdir readlinkat unlinkat renameat
    truncate64 ftruncate64 utimensat getuid32_js`.split(/\s+/).map((name) => `__syscall_${name}`),
]);

/** Thrown through all of Python, which cannot catch it. Its message says how the run has ended. */
class End extends Error {}

export class FreshPython {
  isConfined = false;
  written = 0;
  /** @type {(path: string) => void} */
  onWrite = () => {};

  /**
   * @param {() => Promise<Pyodide>} load
   * @param {string} preparation The code that is run once.
   * @param {string} code The code of each run.
   */
  async start(load, preparation, code) {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (source, imports) => {
      this.guard(imports?.env ?? {});
      return instantiate(source, imports);
    };
    const python = await load().finally(() => (WebAssembly.instantiateStreaming = instantiate));
    python.runPython(preparation);
    this.module = python._module;
    this.files = python.FS;
    this.code = this.module.stringToNewUTF8(code);
    this.countWhatIsWritten();
    this.restorers = [copyOfMemory(this.module), copyOfFiles(this.files)];
    this.isConfined = true;
  }

  /** Runs the code, and gives how that has ended: "exit", "memory", "files" or "broken". */
  run() {
    try {
      this.module._PyRun_SimpleString(this.code);
    } catch (error) {
      if (error instanceof End) return error.message;
    }
    return "broken";
  }

  restore() {
    this.restorers?.forEach((restore) => restore());
    this.written = 0;
  }

  /** @param {Record<string, any>} imports */
  guard(imports) {
    for (const [name, original] of Object.entries(imports)) {
      if (typeof original !== "function" || HARMLESS.has(name)) continue;
      imports[name] = before(original, (size) => {
        if (!this.isConfined) return;
        if (name !== "emscripten_resize_heap") throw new End(name.endsWith("exit") ? "exit" : "broken");
        if (size >>> 0 > MAX_MEMORY) throw new End("memory");
      });
    }
  }

  /** Files take the browser's own memory, so too many would end the whole page. */
  countWhatIsWritten() {
    const { files } = this, { MEMFS } = files.filesystems;
    /** @param {number} bytes */
    const count = (bytes) => {
      this.written += Math.max(bytes, 0);
      if (this.written > MAX_WRITTEN) throw new End("files");
    };
    files.createNode = before(files.createNode, () => count(COST_OF_A_FILE));
    files.write = before(files.write, (stream, _buffer, _offset, length) => {
      if (!files.isFile(stream.node.mode)) count(length);
      this.onWrite(stream.path);
    });
    for (const grow of ["expandFileStorage", "resizeFileStorage"]) {
      MEMFS[grow] = before(MEMFS[grow], (node, size) => count(size - node.usedBytes));
    }
  }
}

/**
 * Gives a function like `original`, with the same properties, that calls `check` first.
 * @param {Function} original
 * @param {(...values: any[]) => void} check
 */
function before(original, check) {
  return new Proxy(original, {
    apply(target, self, values) {
      check(...values);
      return Reflect.apply(target, self, values);
    },
  });
}

/**
 * Gives a function that puts the memory back. It cannot shrink, so what has been added is wiped.
 * @param {Pyodide["_module"]} module
 */
function copyOfMemory(module) {
  const memory = module.HEAPU8.slice(), stack = module._emscripten_stack_get_current();
  return () => {
    module.HEAPU8.set(memory);
    module.HEAPU8.fill(0, memory.length);
    module.__emscripten_stack_restore(stack);
  };
}

/**
 * Gives a function that puts back every file, folder and open descriptor.
 * @param {Pyodide["FS"]} files
 */
function copyOfFiles(files) {
  const nodes = [];
  for (let node of files.nameTable) {
    for (; node; node = node.name_next) nodes.push(node);
  }
  const streams = files.streams.filter(Boolean);
  const objects = [...nodes, ...streams, ...streams.map((/** @type {any} */ stream) => stream.shared)];
  const copies = objects.map(copyOf);
  const { currentPath } = files, nameTable = [...files.nameTable], descriptors = [...files.streams];
  return () => {
    objects.forEach((object, index) => Object.assign(object, copyOf(copies[index])));
    Object.assign(files, { currentPath, nameTable: [...nameTable], streams: [...descriptors] });
  };
}

/**
 * A file's `contents` are its bytes, and a folder's are its entries.
 * @param {any} object
 */
function copyOf(object) {
  const { contents } = object;
  if (!contents) return { ...object };
  const copy = ArrayBuffer.isView(contents) ? /** @type {Uint8Array} */ (contents).slice() : Object.assign(Object.create(null), contents);
  return { ...object, contents: copy };
}
