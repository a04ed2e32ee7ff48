// Runs `tsc --checkJs --strict` on each script under src/ that is not listed as unchecked.
//
// A page joins its scripts into one, and two pages may declare the same name. So each folder is
// checked as one program, in which a script sees the globals of the others, and of any `.d.ts`
// file there. A script whose name ends in `worker.js` has a thread of its own, and sees only those
// `.d.ts` files and a worker's globals.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

import { UNCHECKED } from "./unchecked.mjs";

const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const OPTIONS = [
  ...["--allowJs", "--checkJs", "--strict", "--noEmit", "--target", "es2023", "--module", "preserve"],
  "--skipLibCheck", // The lab's own `open` would be reported in the browser's declarations.
];

const isScript = (path) => /\.[cm]?js$/.test(path);
const isWorker = (path) => /worker\.m?js$/.test(path);
const isChecked = (path) => isScript(path) && !UNCHECKED.includes(path);

// Yields the files of each program in this folder and below, with the libraries that it may use.
function* programs(folder) {
  const files = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) yield* programs(path);
    else files.push(path);
  }
  const declarations = files.filter((path) => path.endsWith(".d.ts"));
  const page = files.filter((path) => isScript(path) && !isWorker(path));
  yield { files: [...page, ...declarations], libraries: "es2023,dom,dom.iterable" };
  for (const worker of files.filter(isWorker)) {
    yield { files: [worker, ...declarations], libraries: "es2023,webworker" };
  }
}

// Returns the path of a copy from which tsc takes the globals, and in which it reports nothing.
function silenced(path, scratch) {
  const copy = join(scratch, basename(path));
  writeFileSync(copy, `// @ts-nocheck\n${readFileSync(path, "utf8")}`);
  return copy;
}

function passes({ files, libraries }) {
  const scratch = mkdtempSync(join(tmpdir(), "hanoikit-types-"));
  try {
    const paths = files.map((path) => (UNCHECKED.includes(path) ? silenced(path, scratch) : path));
    const command = [TSC, ...OPTIONS, "--lib", libraries, ...paths];
    return spawnSync(process.execPath, command, { stdio: "inherit" }).status === 0;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

for (const program of programs("src")) {
  if (program.files.some(isChecked) && !passes(program)) process.exitCode = 1;
}
