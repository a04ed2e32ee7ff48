// The teacher's view. All that comes from a student is put into the page as text.

/** @type {File[]} */
let droppedFiles = [];
/** @type {Marking | null} */
let marking = null; // The newest, which alone may change the view.
/** @type {ClassList | null} */
let classList = null;

/** @param {File[]} files */
async function markClass(files) {
  if (!files.length) return;
  marking?.stop();
  droppedFiles = files;
  const own = (marking = new Marking(files, { site: byId("site").value, encoding: byId("encoding").value.trim() }));
  showClass(null);
  showMarking("Python is starting, and opens the files…", true);
  try {
    if (new Set(files.map(({ name }) => name)).size < files.length) throw new Error("two files have the same name");
    const list = await own.open(), { students } = list;
    showClass(list);
    for (const index of students.keys()) {
      showMarking(`Marking student ${index + 1} of ${students.length}…`, true, index / students.length);
      students[index] = await own.mark(index);
      byId("students").children[index].replaceWith(studentRow(students[index]));
      addNotes(students[index].notes ?? []);
    }
    const toCheck = students.filter(({ isComplete }) => !isComplete).length;
    showMarking(`Finished. Students: ${students.length}. To check: ${toCheck}. Site: ${list.site}.`);
  } catch (error) {
    if (own === marking) showMarking(`Not finished: ${/** @type {Error} */ (error).message.trim().split("\n").pop()}.`);
  } finally {
    own.stop();
  }
}

/** @param {string} text */
function showMarking(text, isBusy = false, done = 0) {
  byId("marking-status").textContent = text;
  byId("marking-progress").value = done;
  byId("marking-progress").hidden = byId("stop-marking").hidden = !isBusy;
  byId("save-marks").hidden = isBusy || !classList;
}

/** @param {ClassList | null} list */
function showClass(list) {
  classList = list;
  byId("headings").replaceChildren(...(list?.headings ?? []).map((heading) => element("th", heading)));
  byId("students").replaceChildren(...(list?.students ?? []).map(studentRow));
  byId("student").replaceChildren();
  byId("notes").replaceChildren();
  addNotes(list?.notes ?? []);
}

/** @param {string[]} notes */
function addNotes(notes) {
  byId("notes").append(...notes.map((note) => element("li", note)));
}

/** @param {Student} student */
function studentRow(student) {
  const [name, ...others] = student.cells;
  const button = Object.assign(element("button", name), { dir: "auto", onclick: () => showStudent(student) });
  return element("tr", element("th", button), ...others.map((cell) => element("td", cell)));
}

/** @param {Student} student */
function showStudent({ lessons, code = [] }) {
  /** @param {string} text */
  const listing = (text) => element("ol", ...text.split("\n").map((line) => element("li", line)));
  const files = code.flatMap(([name, text]) => [element("h3", name), listing(text)]);
  byId("student").replaceChildren(element("pre", lessons), ...files);
  byId("student").scrollTop = 0;
  byId("student").focus();
}

/** The mark at its beginning tells Excel that it is UTF-8. */
function saveMarks() {
  if (!classList) return;
  const lines = [classList, ...classList.students].map(({ csv }) => csv);
  handOver(new Blob(["\ufeff", ...lines], { type: "text/csv" }), "marks.csv");
}

/** @param {DragEvent} event */
function markWhatIsDropped(event) {
  event.preventDefault();
  const { items, files } = /** @type {DataTransfer} */ (event.dataTransfer);
  if (![...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) return markClass([...files]);
  marking?.stop();
  marking = null;
  showMarking("A folder cannot be dropped. Make a zip of it, and drop that.");
}

function markWhatIsChosen() {
  markClass([...byId("class-files").files]);
  byId("class-files").value = "";
}

byId("for-teachers").onclick = () => byId("teacher").showModal();
byId("leave-marking").onclick = () => byId("teacher").close();
byId("choose-class").onclick = () => byId("class-files").click();
byId("stop-marking").onclick = () => marking?.stop();
byId("save-marks").onclick = saveMarks;
byId("class-files").onchange = markWhatIsChosen;
byId("site").onchange = byId("encoding").onchange = () => markClass(droppedFiles);
byId("teacher").ondragover = (/** @type {DragEvent} */ event) => event.preventDefault();
byId("teacher").ondrop = markWhatIsDropped;
