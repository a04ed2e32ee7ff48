// What a browser or a course site does not let the lab do, and what the learner can do then.

/** @type {Error | null} */
let startFailure = null;
let hasPolicyRefused = false;

/** The refusal of a worker, and that worker's error, may come in either order. */
function showWhyPythonCannotStart() {
  if (!startFailure) return;
  const isForbidden = hasPolicyRefused || startFailure.message === "forbidden";
  byId("forbidden").hidden = !isForbidden;
  byId("too-old").hidden = isForbidden;
  byId("starting").hidden = true;
}

/** @param {Error} error */
function cannotStart(error) {
  startFailure = error;
  showWhyPythonCannotStart();
}

/** A frame cannot tell whether its sandbox has swallowed a download. */
function offerCopiesInAFrame() {
  if (window.top === window) return;
  /** @param {{ file: string }} step */
  const copyOf = (step) => {
    const text = Object.assign(document.createElement("textarea"), { readOnly: true, rows: 6 });
    text.value = workOn(step).code;
    text.onfocus = () => text.select();
    return element("label", step.file, text);
  };
  byId("copies").replaceChildren(...lab.steps.map(copyOf));
  byId("no-download").showModal();
}

document.addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective }) => {
  hasPolicyRefused ||= disposition === "enforce" && /^(worker|child|script)-src/.test(effectiveDirective);
  showWhyPythonCannotStart();
});
