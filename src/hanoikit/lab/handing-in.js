// The learner's name, the download that carries it, and opening that download again.

const AUTHOR = { id: "author" }, NAME_FILE = "name.txt";
const MAX_ZIP = 20e6; // Bytes.

function showName() {
  byId("author").value = workOn(AUTHOR).name ?? "";
}

function download() {
  const name = byId("author").value.trim();
  const files = lab.steps.map((/** @type {{ file: string }} */ each) => [each.file, workOn(each).code]);
  // No system refuses these signs in a file's name, and a dot at its beginning would hide it.
  const stem = name.replace(/[^\p{L}\p{M}\p{N}'’.-]+/gu, " ").replace(/^[. ]+|[. ]+$/g, "");
  handOver(zipOf(name ? [...files, [NAME_FILE, `${name}\n`]] : files), `${stem || "hanoi"}.zip`);
}

/**
 * Puts each file of a download into its step, where Undo can take it back.
 * @param {File} zip
 */
async function openDownload(zip) {
  if (zip.size > MAX_ZIP) return say("That zip is too large to be a download from this lab.");
  const names = [NAME_FILE, ...lab.steps.map((/** @type {{ file: string }} */ each) => each.file)];
  const bytes = Array.from(new Uint8Array(await zip.arrayBuffer()));
  clearResults("Opening…");
  const reply = await replyTo({ zip: bytes, names, hung: [] }).catch(showFailure);
  if (!reply) return;
  if (reply.refusal) return say(reply.refusal);

  const found = lab.steps.filter((/** @type {{ file: string }} */ each) => each.file in reply.texts);
  if (!found.length) return say("That zip has no file of any step. It may be from another lab.");
  for (const each of found) {
    const code = reply.texts[each.file], { code: old, earlier } = workOn(each);
    if (code !== old) save(each, { code, earlier: [...earlier, old], put: code });
  }
  if (NAME_FILE in reply.texts) save(AUTHOR, { name: reply.texts[NAME_FILE].trim() });
  showName();
  showWork();
  say(`Steps opened: ${found.length} of ${lab.steps.length}.\nIn each step, Undo brings back the code that was there.`);
}

byId("author").oninput = () => save(AUTHOR, { name: byId("author").value });
addEventListener("storage", showName);
showName();
