// Modes, buttons and keys.

const MODE = `mode of ${location.pathname}`;
let isTrying = false;

function setMode(trying) {
  isTrying = trying;
  pause();
  markPressed(byId("modes").children, Number(trying));
  document.body.classList.toggle("playing-game", trying);
  document.querySelectorAll(".trying").forEach((part) => (part.hidden = !trying));
  document.querySelectorAll(".watching").forEach((part) => (part.hidden = trying));
  byId("method").hidden ||= lesson.tracks.length === 1;
  byId("title").textContent = trying ? lesson.titles.game : lesson.titles.watch;
  document.title = `Tower of Hanoi: ${byId("title").textContent}`;
  fitStage();
  remember(MODE, trying);
  if (!trying) return goTo(at);
  showMarks([]);
  showGame(trail.length > 1 ? `Your game goes on. ${INVITATION}` : INVITATION);
}

const actions = {
  watch: () => setMode(false),
  try: () => setMode(true),
  play: playOrPause,
  back: () => jumpTo(at - 1),
  step: () => jumpTo(at + 1),
  finding: jumpToMistake,
  undo,
  restart,
  hint,
};
const watchKeys = {
  " ": actions.play,
  arrowleft: actions.back,
  pageup: actions.back,
  arrowright: actions.step,
  pagedown: actions.step,
  home: () => jumpTo(0),
  end: () => jumpTo(Infinity),
};
const gameKeys = { u: undo, h: hint, r: restart, escape: putBack };
for (const digit of "0123456789") gameKeys[digit] = () => type(digit);

// A key that types no Latin letter or digit, as on a Russian or French layout, goes by its place.
function actionFor(event) {
  const table = isTrying ? gameKeys : watchKeys, key = event.key.toLowerCase();
  const byPlace = /^[a-z]/.test(key) ? null : event.code.match(/^(?:Key|Digit)(.)$/)?.[1];
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  return isShortcut ? null : table[key] ?? table[byPlace?.toLowerCase()];
}

// The keys win over whatever control has the focus. Enter, Up and Down still work on that.
document.onkeydown = (event) => {
  document.body.classList.add("has-keys");
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
};
document.onkeyup = (event) => void (actionFor(event) && event.preventDefault());

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("slider").oninput = (event) => jumpTo(Number(event.target.value));
byId("tracks").append(...lesson.tracks.map(({ name }, index) => button(name, () => chooseTrack(index))));
byId("pegs").append(...lesson.labels.map((name, peg) =>
  button(name === keys[peg] ? name : `${keys[peg]} · ${name}`, () => pick(peg))));
byId("modes").hidden = !game;
byId("no-game").hidden = Boolean(game);

if (game) resumeGame();
chooseTrack(0);
setMode(Boolean(game) && recall(MODE) === true);
