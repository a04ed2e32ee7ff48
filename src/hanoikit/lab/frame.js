// Runs in a lesson page inside the lab. It sends messages, since a sandbox keeps the two apart.
{
  /** @param {object} news */
  const tellLab = (news) => parent.postMessage(news, "*");

  const source = /** @type {HTMLElement} */ (document.getElementById("source"));
  new MutationObserver(() => {
    tellLab({ line: 1 + [...source.children].findIndex((item) => item.hasAttribute("aria-current")) });
  }).observe(source, { attributes: true, subtree: true });

  new MutationObserver(() => {
    if (["won", "perfect"].includes(document.body.dataset.mood ?? "")) tellLab({ hasWon: true });
  }).observe(document.body, { attributeFilter: ["data-mood"] });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    tellLab({ wantsTest: true });
  }, true);

  if (document.body.dataset.lab === "game") document.getElementById("try")?.click();
}
