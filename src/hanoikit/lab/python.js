// Python, as the page sees it. What the tester cannot end is ended with its whole worker.

const GRACE = 2000, MAX_MEMORY = 400e6; // Milliseconds, and bytes.

class Python {
  constructor(showProgress) {
    this.showProgress = showProgress;
    this.restart();
  }

  restart() {
    this.worker?.terminate();
    this.showProgress(0);
    const source = `data:text/javascript,${encodeURIComponent(lab.worker)}`;
    const worker = (this.worker = new Worker(source, { type: "module" }));
    this.ready = new Promise((resolve, reject) => {
      worker.onerror = (event) => reject(new Error(event.message));
      worker.onmessage = ({ data }) => {
        if (data.failure) return reject(new Error(data.failure));
        this.showProgress(data.progress);
        if (data.progress === 1) resolve();
      };
    });
    worker.postMessage(JSON.parse(byId("python").textContent));
  }

  // Gives the reply, or null if it was stopped. The request remembers which of its jobs have hung.
  async ask(request) {
    const hung = (request.hung ??= []);
    let timer, job;
    const stopped = new Promise((resolve) => (this.stop = () => resolve("stopped")));
    if ((await Promise.race([stopped, this.ready])) === "stopped") return null;
    const answered = new Promise((resolve) => {
      this.worker.onerror = (event) => (event.preventDefault(), resolve({ failure: event.message }));
      this.worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        if (data.reply) return resolve(data);
        job = data.job;
        if (job >= 0) timer = setTimeout(resolve, 1000 * request.asked.timeout + GRACE, "hung");
      };
      this.worker.postMessage(request);
    });
    const outcome = await Promise.race([stopped, answered]);
    clearTimeout(timer);
    if (!outcome.reply || outcome.memory > MAX_MEMORY) this.restart();
    if (outcome === "hung" && !hung.includes(job)) {
      hung.push(job);
      return this.ask(request);
    }
    if (outcome === "stopped") return null;
    if (!outcome.reply) throw new Error(outcome.failure ?? "it took too long");
    return outcome.reply;
  }
}
