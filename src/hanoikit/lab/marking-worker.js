// The thread of the teacher's view. It comes after worker.js, and takes over its first message.
// It has two Pythons. One has the class's files and judges, and the other runs the students' code.

const PARCEL = "/tmp/parcel", RECORDINGS = "/tmp/child/recordings", DROPPED = "/tmp/dropped";
const WRITES_PER_JOB = 3; // To the recordings: as it begins, as it ends, and what it has seen.

/** @typedef {import("./fresh-worker.mjs").FreshPython} FreshPython */

/**
 * Runs the jobs in the judge's parcel, and puts their recordings in its place.
 * The page is told of each job. It ends one that hangs, and asks again with that among the `hung`.
 * @param {Pyodide} judge
 * @param {FreshPython} child
 * @param {{ number: number, hung: string[], jobs: number, seconds: number }} run
 */
function launch(judge, child, { number, hung, jobs, seconds }) {
  let writes = 0, ending = "";
  child.files.writeFile(PARCEL, judge.FS.readFile(PARCEL));
  const recordings = child.files.lookupPath(RECORDINGS).node;
  child.onWrite = (path) => {
    if (path !== RECORDINGS || writes >= WRITES_PER_JOB * jobs) return;
    const job = `${number}.${Math.floor(writes++ / WRITES_PER_JOB)}`;
    if (hung.includes(job)) throw new Error((ending = "time"));
    postMessage({ job, seconds });
  };
  try {
    const ownEnding = child.run();
    judge.FS.writeFile(PARCEL, recordings.contents.subarray(0, recordings.usedBytes));
    return ending || ownEnding;
  } finally {
    child.restore();
    postMessage({ job: null });
  }
}

/** @param {{ packed: Record<string, string>, freshScript: string, dropped: File[], settings: object }} first */
async function openClass({ packed, freshScript, dropped, settings }) {
  /** @type {typeof import("./fresh-worker.mjs")} */
  const { FreshPython } = await import(`data:text/javascript,${encodeURIComponent(freshScript)}`);
  const child = new FreshPython(), load = () => loadPython(packed, () => {});
  await child.start(load, "from hanoikit.programs import be_the_child, ready_the_child; ready_the_child()", "be_the_child()");

  const judge = await load();
  judge.FS.mkdir(DROPPED);
  for (const file of dropped) {
    judge.FS.writeFile(`${DROPPED}/${file.name}`, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
  }
  let student = { hung: [], runs: 0 };
  const marker = judge.pyimport("hanoikit.lab.marker").Marker(
    (/** @type {number} */ jobs, /** @type {number} */ seconds) =>
      launch(judge, child, { number: student.runs++, hung: student.hung, jobs, seconds }),
  );
  onmessage = ({ data: { index, hung, isGivenUp } }) => {
    student = { hung, runs: 0 };
    const reply = JSON.parse(marker.mark(index, isGivenUp));
    postMessage({ reply, memory: child.module.HEAPU8.length + judge._module.HEAPU8.length });
  };
  postMessage({ reply: JSON.parse(marker.open(JSON.stringify(settings))) });
}

onmessage = ({ data }) => openClass(data).catch((error) => postMessage({ failure: String(error) }));
