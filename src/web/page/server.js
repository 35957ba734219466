// Asking the server, and waiting for it when it is away.

const RETRY_MS = 1000;
const SLOW_MS = 1500;
const PATIENCE_MS = 20000;

/** The server understood the request, and said no. `field` names the form's field that is at fault. */
export class Refusal extends Error {
  constructor({ error, field }) {
    super(error);
    this.field = field;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** One try, with no answer if the server gave none in time. */
async function attempt(path, body, signal) {
  const request = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const own = new AbortController();
  const abort = () => own.abort();
  const timer = setTimeout(abort, PATIENCE_MS);
  signal.addEventListener("abort", abort);
  try {
    const response = await fetch(`api/${path}`, { ...request, signal: own.signal });
    return { status: response.status, answer: await response.json() };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

/**
 * Asks until there is an answer or a refusal, or `signal` says to stop.
 * @param {string} path
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 * @param {(trouble: string) => void} report Gets what is wrong, and "" once the asking is over.
 * @returns {Promise<any>}
 */
export async function ask(path, body, signal, report) {
  // An analysis is meant to take a while, and the page says that it runs.
  const slow = path !== "analyse" && setTimeout(() => report("The server is slow to answer. Your game is kept."), SLOW_MS);
  try {
    for (;;) {
      signal.throwIfAborted();
      const { status, answer } = await attempt(path, body, signal);
      signal.throwIfAborted();
      if (status < 400) return answer;
      if (status < 500) throw new Refusal(answer);
      clearTimeout(slow);
      report(status ? "The server is busy. Trying again…" : "The server is away. Your game is kept, and goes on when it is back.");
      await pause(RETRY_MS);
    }
  } finally {
    clearTimeout(slow);
    report("");
  }
}
