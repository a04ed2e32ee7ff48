// Displays what Python worked out. No move, hint or rule is computed here.
"use strict";

const byId = (id) => document.getElementById(id);
const lesson = JSON.parse(byId("lesson").textContent);
const { geometry, game, keys, pegs } = lesson;

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function button(text, onclick) {
  return Object.assign(element("button", text), { onclick });
}

function markPressed(buttons, pressed) {
  [...buttons].forEach((each, index) => each.setAttribute("aria-pressed", index === pressed));
}

function say(text, isFault = false) {
  byId("message").textContent = text;
  document.body.classList.toggle("at-fault", isFault);
}

// The stage. A position is a digit a disk, smallest disk first, that gives its peg.

const disks = [...byId("disks").children];
const spots = [];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const pegOf = (position, disk) => parseInt(position[disk], 36);
const translate = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)` });

function place(disk, spot, duration = 0) {
  const from = spots[disk];
  if (String(from) === String(spot)) return;
  spots[disk] = spot;
  Object.assign(disks[disk].style, translate(spot));
  disks[disk].getAnimations().forEach((animation) => animation.cancel());
  if (!from || !duration || reducedMotion.matches) return;
  // Lift, cross and drop.
  const corners = from[0] === spot[0] ? [] : [[from[0], geometry.lift], [spot[0], geometry.lift]];
  const path = [from, ...corners.filter((corner) => String(corner) !== String(from)), spot];
  disks[disk].animate(path.map(translate), { duration, easing: "ease-in-out" });
}

function showPosition(position, duration, lifted) {
  const stacks = pegs.map(() => []);
  for (let disk = disks.length - 1; disk >= 0; disk--) {
    const peg = pegOf(position, disk);
    const level = stacks[peg].push(disk + 1) - 1;
    place(disk, [geometry.x[peg], disk === lifted ? geometry.lift : geometry.y[level]], duration);
  }
  const described = stacks.map((stack, peg) => `${pegs[peg]}: ${stack.join(", ") || "empty"}`);
  byId("stage").setAttribute("aria-label", described.join("; "));
}

// Watching. A step is [moves shown, text, source line, rows of state].

let track, at = 0, timer = null;
const moveTime = () => 900 / byId("speed").value;

function sourceLine(line) {
  const item = element("li", line);
  item.style.setProperty("--indent", `${line.search(/\S|$/)}ch`); // Kept when the line wraps.
  item.classList.toggle("remark", /^\s*(#|"""|_check)/.test(line));
  return item;
}

function chooseTrack(index) {
  const shown = track ? track.steps[at][0] : 0;
  track = lesson.tracks[index];
  markPressed(byId("tracks").children, index);
  byId("details").hidden = !track.source;
  byId("source").replaceChildren(...(track.source ?? []).map(sourceLine));
  byId("state-title").textContent = track.stateTitle;
  byId("legend").textContent = track.legend;
  byId("state").className = track.isStack ? "stack" : "";
  byId("slider").max = track.steps.length - 1;
  goTo(track.steps.findIndex((step) => step[0] === shown));
}

function goTo(index) {
  const last = track.steps.length - 1;
  const isNear = Math.abs(index - at) === 1;
  at = Math.max(0, Math.min(index, last));
  const [shown, text, line, rows = []] = track.steps[at];
  showPosition(lesson.positions[shown], isNear ? 0.8 * moveTime() : 0);
  say(text, Boolean(track.fault) && at === last);
  byId("slider").value = at;
  const counts = [shown, lesson.positions.length - 1].map((count) => count.toLocaleString("en"));
  byId("counter").textContent = `${counts.join(" / ")} moves`;
  [...byId("source").children].forEach((item, number) => {
    if (number === line) item.setAttribute("aria-current", "step");
    else item.removeAttribute("aria-current");
  });
  byId("state").replaceChildren(...rows.map((row) => element("li", track.rows[row])));
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOn() {
  const before = track.steps[at][0];
  goTo(at + 1);
  if (at === track.steps.length - 1) return pause();
  timer = setTimeout(playOn, moveTime() * (track.steps[at][0] > before ? 1 : 0.6));
}

function playOrPause() {
  if (timer) return pause();
  if (at === track.steps.length - 1) goTo(0);
  byId("play").textContent = "Pause";
  timer = setTimeout(playOn, 100);
}

function jumpTo(index) {
  pause();
  goTo(index);
}

// Trying it yourself.

const INVITATION = "Click one peg and then another, or drag a disk.";
let trail = game ? [game.start] : [], held = null, dragging = false, typed = "";
const current = () => trail.at(-1);
const lookUp = (table, position = current()) => table[parseInt(`0${position}`, pegs.length)];
const topDisk = (peg) => current().indexOf(peg.toString(36)) + 1;

function showGame(text, isRefusal = false) {
  const left = lookUp(game.left), made = trail.length - 1;
  showPosition(current(), 260, held === null ? null : topDisk(held) - 1);
  markPressed(byId("pegs").children, held);
  byId("made").textContent = made;
  byId("left").textContent = left;
  const fewest = lookUp(game.left, game.start);
  const won = `Solved in ${made} ${made === 1 ? "move" : "moves"}! The fewest is ${fewest}.`;
  say(left || isRefusal || held !== null ? text : won, isRefusal);
}

function pick(peg) {
  const source = held;
  held = null;
  if (source === peg) return showGame(INVITATION);
  if (source === null && topDisk(peg)) {
    held = peg;
    return showGame(`Where should disk ${topDisk(peg)} go?`);
  }
  // With nothing in hand the peg is empty, and a move from it to any other is refused for that.
  const [from, to] = source === null ? [peg, (peg + 1) % pegs.length] : [source, peg];
  const disk = topDisk(from);
  const refusal = game.refusals[[from, to, disk, topDisk(to)]];
  if (refusal) return showGame(`Not allowed: ${refusal}.`, true);
  trail.push(current().slice(0, disk - 1) + to.toString(36) + current().slice(disk));
  showGame(`Moved disk ${disk} from ${pegs[from]} to ${pegs[to]}.`);
}

function type(digit) {
  typed += digit;
  if (typed.length < keys[0].length) return; // With ten pegs or more, a key has two digits.
  if (keys.includes(typed)) pick(keys.indexOf(typed));
  typed = "";
}

function hint() {
  const route = lookUp(game.hints);
  const from = Math.floor(route / pegs.length), to = route % pegs.length;
  held = null;
  showGame(`Hint: move disk ${topDisk(from)} from ${pegs[from]} to ${pegs[to]}.`);
}

function goBackTo(length) {
  trail.length = Math.max(1, length);
  held = null;
  showGame(INVITATION);
}

function pointer(event) {
  const matrix = byId("stage").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
  const gaps = geometry.x.map((pegX) => Math.abs(pegX - x));
  return { spot: [x, y], peg: gaps.indexOf(Math.min(...gaps)) };
}

byId("stage").onpointerdown = (event) => {
  if (!isTrying || event.button) return;
  pick(pointer(event).peg);
  dragging = held !== null;
  byId("stage").setPointerCapture(event.pointerId);
};
byId("stage").onpointermove = (event) => {
  if (dragging && held !== null) place(topDisk(held) - 1, pointer(event).spot);
};
byId("stage").onpointerup = byId("stage").onpointercancel = (event) => {
  if (dragging && held !== null) {
    const peg = event.type === "pointerup" ? pointer(event).peg : held;
    if (peg === held) showGame(byId("message").textContent); // A click: the disk stays lifted.
    else pick(peg);
  }
  dragging = false;
};

// Modes, buttons and keys.

let isTrying = false;

function setMode(trying) {
  isTrying = trying;
  held = null;
  pause();
  markPressed([byId("watch"), byId("try")], Number(trying));
  document.body.classList.toggle("playing-game", trying);
  document.querySelectorAll(".trying").forEach((part) => (part.hidden = !trying));
  document.querySelectorAll(".watching").forEach((part) => (part.hidden = trying));
  byId("method").hidden ||= lesson.tracks.length === 1;
  if (trying) showGame(INVITATION);
  else goTo(at);
}

const actions = {
  watch: () => setMode(false),
  try: () => setMode(true),
  play: playOrPause,
  back: () => jumpTo(at - 1),
  step: () => jumpTo(at + 1),
  undo: () => goBackTo(trail.length - 1),
  restart: () => goBackTo(1),
  hint,
};
const watchKeys = {
  " ": actions.play,
  arrowleft: actions.back,
  arrowright: actions.step,
  home: () => jumpTo(0),
  end: () => jumpTo(Infinity),
};
const gameKeys = { u: actions.undo, h: hint, r: actions.restart, escape: () => goBackTo(trail.length) };
for (const digit of "0123456789") gameKeys[digit] = () => type(digit);

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("slider").oninput = (event) => jumpTo(Number(event.target.value));
byId("tracks").append(...lesson.tracks.map(({ name }, index) => button(name, () => chooseTrack(index))));
byId("pegs").append(...pegs.map((name, peg) =>
  button(name === keys[peg] ? name : `${keys[peg]} · ${name}`, () => pick(peg))));
byId("try").parentElement.hidden = !game;

// After a click with the mouse, Space should play, not press that button again.
document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
document.onkeydown = (event) => {
  const action = (isTrying ? gameKeys : watchKeys)[event.key.toLowerCase()];
  const isTaken = event.target.matches(event.key === " " ? "button, select" : "select");
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};

chooseTrack(0);
setMode(false);
