// The steps, the editor and the results. Every verdict and lesson comes from Python.

const GAME = { id: "game", name: "Play" }, PLACE = { id: "place" }, MAX_FILE = 200_000;
const steps = [GAME, ...lab.steps], documents = new Map();
let step = GAME, python, tested = null, isBusy = false;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// An empty line starts a paragraph, an indented one is code, and so is a word in `backticks`.
function paragraphs(text) {
  return text.split(/\n\s*\n/).filter((block) => block.trim()).map((block) => {
    if (block.startsWith("  ")) return element("pre", block.replace(/^ {2,4}/gm, "").trimEnd());
    return element("p", ...block.split("`").map((part, index) => (index % 2 ? element("code", part) : part)));
  });
}

// The editor

function indent(editor) {
  editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab");
}

function eraseIndent(editor) {
  const { line, ch } = editor.getCursor(), before = editor.getLine(line).slice(0, ch);
  if (editor.somethingSelected() || !/^ +$/.test(before)) return CodeMirror.Pass;
  editor.replaceRange("", { line, ch: ch - (ch % 4 || 4) }, { line, ch });
}

const editor = CodeMirror(byId("editor"), {
  lineNumbers: true,
  indentUnit: 4,
  screenReaderLabel: "Your code. Press Escape and then Tab to leave it.",
  extraKeys: { Tab: indent, "Shift-Tab": "indentLess", Backspace: eraseIndent, Esc: () => byId("test").focus() },
});

editor.on("change", (_, { origin }) => {
  markLine("wrong");
  markLine("running");
  if (origin !== "elsewhere") save(step, { code: editor.getValue() });
});

function markLine(kind, number) {
  editor.eachLine((line) => void editor.removeLineClass(line, "wrap", kind));
  if (!number || number > editor.lineCount()) return;
  editor.addLineClass(number - 1, "wrap", kind);
  const top = editor.heightAtLine(number - 1, "local"), view = editor.getScrollInfo();
  if (top < view.top || top + 30 > view.top + view.clientHeight) editor.scrollTo(0, top - 40);
}

function putCode(code, origin) {
  if (code === editor.getValue()) return;
  editor.replaceRange(code, { line: 0, ch: 0 }, { line: editor.lineCount() }, origin);
}

function replaceCode(code) {
  const { code: old, earlier } = workOn(step);
  if (code !== old) save(step, { earlier: [...earlier, old], put: code });
  putCode(code);
  clearResults();
  showWork();
}

// What was typed since then is kept too, and comes back after the earlier texts.
function undo() {
  const { code, put, earlier } = workOn(step), back = earlier.pop();
  save(step, { earlier: code === put ? earlier : [code, ...earlier], put: null });
  putCode(back);
  clearResults();
  showWork();
}

async function open({ target }) {
  const [file] = target.files, into = step;
  if (!file) return;
  const bytes = new Uint8Array(await file.slice(0, MAX_FILE).arrayBuffer());
  const code = new TextDecoder(bytes[0] === 0xff ? "utf-16" : "utf-8").decode(bytes);
  target.value = "";
  if (file.size > MAX_FILE || code.includes("\0")) return say("That file is too long, or is not text. Unpack a zip first, and open the file of this step.");
  if (step === into) replaceCode(code.replace(/\r\n?/g, "\n"));
}

// The steps

function showWork() {
  steps.forEach((each, index) => {
    const button = byId("steps").children[index];
    button.textContent = `${workOn(each).passed ? "✓ " : ""}${each.name}`;
    button.setAttribute("aria-current", each === step ? "step" : "false");
  });
  if (step === GAME) return;
  const { code, earlier, hints } = workOn(step);
  putCode(code, "elsewhere");
  byId("undo").hidden = !earlier.length;
  byId("hints").replaceChildren(...step.hints.slice(0, hints).map((hint) => element("li", ...paragraphs(hint))));
  byId("hint").hidden = !step.hints.length;
  byId("hint").textContent = hints < step.hints.length ? `Hint ${hints + 1} of ${step.hints.length}` : "No more hints";
}

function goTo(chosen) {
  if (isBusy) python.stop();
  step = chosen;
  tested = null;
  save(PLACE, { at: step.id });
  byId("game").hidden = step !== GAME;
  byId("bench").hidden = step === GAME;
  if (step !== GAME) {
    if (!documents.has(step)) documents.set(step, CodeMirror.Doc(workOn(step).code, "python"));
    editor.swapDoc(documents.get(step));
    byId("name").textContent = step.name;
    byId("text").replaceChildren(...paragraphs(step.text));
    byId("task").scrollTop = 0;
    clearResults();
  }
  showWork();
  byId("steps").children[steps.indexOf(step)].scrollIntoView({ block: "nearest", inline: "center" });
}

function hint() {
  save(step, { hints: Math.min(workOn(step).hints + 1, step.hints.length) });
  showWork();
  byId("hints").lastElementChild.scrollIntoView({ block: "nearest" });
}

// Testing and watching

function say(text, verdict = "") {
  const [first, ...rest] = text.split("\n");
  byId("lesson").replaceChildren(element("strong", first), ...rest.flatMap(paragraphs));
  byId("lesson").dataset.verdict = verdict;
}

function clearResults(text = "Write your code, and press Test.") {
  say(text);
  markLine("wrong");
  byId("size").parentElement.hidden = byId("next").hidden = true;
  showRun({});
}

function showPage(frame, page, kind) {
  const styled = `<style>${lab.frameStyle}</style></head><body data-lab="${kind}">`;
  frame.srcdoc = page.replace(/<\/head>\s*<body>/, styled);
}

function showRun({ printed = "", page }) {
  markLine("running");
  byId("printed").textContent = printed;
  showPage(byId("watch"), page ?? step.pegs, page ? "watch" : "still");
}

// Runs one piece of work at a time, during which Stop is shown.
async function busyWith(work) {
  if (!python) return say("Python has not started yet.");
  if (isBusy) return;
  const own = step;
  isBusy = true;
  byId("stop").hidden = false;
  document.body.setAttribute("aria-busy", true);
  try {
    if (!(await work()) && step === own) say("Stopped. Your code is as you left it.");
  } catch (error) {
    say(`Python could not finish this run.\n${error.message.trim().split("\n").pop()}`);
  }
  if (document.activeElement === byId("stop")) byId("test").focus();
  isBusy = false;
  byId("stop").hidden = true;
  document.body.removeAttribute("aria-busy");
}

async function test() {
  const request = { code: editor.getValue(), asked: step.asked, file: step.file };
  clearResults("Testing…");
  const reply = await python.ask(request);
  if (!reply) return false;
  const { verdict, lesson, line, disks, sizes = [] } = reply;
  tested = request;
  say(lesson, verdict);
  if (editor.getValue() === request.code) markLine("wrong", line);
  save(step, { passed: verdict === "passed" });
  showWork();
  byId("next").hidden = verdict !== "passed" || step === steps.at(-1);
  byId("results").scrollIntoView({ block: "nearest" });
  if (!sizes.length) return true;
  byId("size").replaceChildren(...sizes.map((size) => new Option(size)));
  byId("size").value = disks ?? (sizes.includes(step.disks) ? step.disks : sizes[0]);
  byId("size").parentElement.hidden = false;
  await watch();
  return true;
}

async function watch() {
  const watched = Number(byId("size").value);
  const reply = await python.ask({ ...tested, watched }).catch(() => null); // The verdict stands.
  if (reply) showRun(reply);
  return true;
}

// The Watch view's own listing is hidden, and its current line is marked in the editor.
byId("watch").onload = () => {
  const inner = byId("watch").contentDocument, source = inner.getElementById("source");
  if (!source) return;
  inner.addEventListener("keydown", testOnKey, true);
  new MutationObserver(() => {
    const line = 1 + [...source.children].findIndex((item) => item.hasAttribute("aria-current"));
    if (editor.getValue() === tested?.code) markLine("running", line);
  }).observe(source, { attributes: true, subtree: true });
};

byId("play").onload = () => {
  const inner = byId("play").contentDocument;
  inner.getElementById("try")?.click();
  new MutationObserver(() => {
    if (!["won", "perfect"].includes(inner.body.dataset.mood)) return;
    save(GAME, { passed: true });
    showWork();
  }).observe(inner.body, { attributeFilter: ["data-mood"] });
};

function testOnKey(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || step === GAME) return;
  event.preventDefault();
  busyWith(test);
}

function showProgress(done) {
  byId("starting").hidden = done === 1;
  byId("starting").lastElementChild.value = Math.max(done, 0.05);
}

const goOn = () => goTo(steps[steps.indexOf(step) + 1]);
const actions = {
  test: () => busyWith(test),
  stop: () => python.stop(),
  reset: () => replaceCode(step.starter),
  open: () => byId("file").click(),
  next: () => (goOn(), editor.focus()),
  begin: () => (goOn(), editor.focus()),
  undo,
  hint,
  download,
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("file").onchange = open;
byId("size").onchange = () => busyWith(watch);
byId("steps").append(...steps.map((each) => Object.assign(element("button", ""), { onclick: () => goTo(each) })));
document.addEventListener("keydown", testOnKey, true);
addEventListener("storage", showWork); // Another tab has saved something.
addEventListener("beforeunload", (event) => lab.steps.some(({ id }) => unsaved.has(id)) && event.preventDefault());

showPage(byId("play"), lab.game, "game");
goTo(steps.find(({ id }) => id === workOn(PLACE).at) ?? GAME);

// Python's own files come last in the page, so the editor is there before they are.
addEventListener("DOMContentLoaded", async () => {
  try {
    python = new Python(showProgress);
    await python.ready;
  } catch {
    byId("too-old").hidden = false;
    byId("starting").hidden = true;
  }
});
byId("too-old").hidden = true;
