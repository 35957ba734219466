// Runs the engine, off the page's own thread.

import { compile, run } from "./wasi.js";

const engine = compile("engine");

addEventListener("message", async ({ data: question }) => {
  try {
    postMessage(await run(await engine, question));
  } catch (error) {
    postMessage({ error: `the engine stopped (${error.message}); reload the page to go on` });
  }
});
