// The dialogs for sharing a game, finding another, and rescuing stored data.

import { byId, element } from "./dom.js";
import { MOST_GAMES } from "./games.js";
import { read, startAfresh, unusable, warning } from "./storage.js";

/** @param {string} line */
export function showSharing(line) {
  byId("link").value = `${location.origin}${location.pathname}#${new URLSearchParams({ game: line })}`;
  byId("line").value = line;
  byId("copied").textContent = "";
  byId("sharing").showModal();
}

/** @type {(shownId: string, show: (entry: import("./storage.js").Entry) => void) => void} */
export function showRecent(shownId, show) {
  byId("bound").textContent = `This browser keeps your last ${MOST_GAMES} games, and drops finished ones first.`;
  byId("list").replaceChildren(...read().games.map((entry) => {
    const button = element("button", entry.title ?? entry.game, { "aria-current": entry.id === shownId });
    button.addEventListener("click", () => {
      byId("recent").close();
      show(entry);
    });
    const item = element("li", "");
    item.append(button);
    return item;
  }));
  byId("recent").showModal();
}

/** Offers a way out, if what is stored cannot be used. */
export function offerRescue(draw) {
  read();
  if (unusable === null) return;
  byId("rescue-cause").textContent = warning;
  byId("data").value = unusable;
  byId("afresh").addEventListener("click", () => {
    startAfresh();
    draw();
  });
  byId("rescue").showModal();
}

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const field = byId(button.dataset.copy);
    field.select();
    // A page that came over plain HTTP from another machine has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    byId("copied").textContent = isCopied ? "Copied." : "It is selected, for you to copy.";
  });
}
