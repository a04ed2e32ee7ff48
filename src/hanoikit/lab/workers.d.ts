/** What our workers use of Pyodide. */
interface Pyodide {
  FS: any;
  _module: any;
  runPython(code: string): unknown;
  pyimport(name: string): any;
}

/** It is in worker.js. */
declare function loadPython(files: Record<string, string>, tell: (progress: number) => void): Promise<Pyodide>;
