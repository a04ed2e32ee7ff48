// The scripts that are older than the checks. Every other script under src/ is checked.
// Take a script off this list when you give it types, and never add one.
export const UNCHECKED = [
  "src/hanoikit/lab/lab.js",
  "src/hanoikit/lab/python.js",
  "src/hanoikit/lab/work.js",
  "src/hanoikit/lab/worker.js",
  "src/hanoikit/lessons/page/game.js",
  "src/hanoikit/lessons/page/hand.js",
  "src/hanoikit/lessons/page/page.js",
  "src/hanoikit/lessons/page/stage.js",
  "src/hanoikit/lessons/page/watch.js",
];
