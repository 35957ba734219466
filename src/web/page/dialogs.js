// The dialogs for sharing a game, finding another, and rescuing stored data.

import { byId, element, shape } from "./dom.js";
import { MOST_GAMES } from "./games.js";
import { linkTo, viewOf } from "./links.js";
import { read, startAfresh, unusable, warning } from "./storage.js";

/** @param {string} line */
export function showSharing(line) {
  byId("link").value = linkTo(line);
  byId("line").value = line;
  byId("copied").textContent = "";
  byId("sharing").showModal();
}

function thumbnail({ rows, cols, cells }) {
  const picture = shape("svg", { viewBox: `0 0 ${cols} ${rows}`, "aria-hidden": "true" });
  const dots = cells.flatMap((players, row) => players.map((player, col) => player && shape("circle", { cx: col + 0.5, cy: row + 0.5, r: 0.4, "data-player": player })));
  picture.append(shape("rect", { width: cols, height: rows }), ...dots.filter(Boolean));
  return picture;
}

/** @type {(shownId: string, show: (entry: import("./storage.js").Entry) => void) => void} */
export function showRecent(shownId, show) {
  byId("bound").textContent = `This browser keeps your last ${MOST_GAMES} games, and drops finished ones first.`;
  byId("list").replaceChildren(...read().games.map((entry) => {
    const when = entry.at && new Date(entry.at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const button = element("button", "", { "aria-current": entry.id === shownId });
    button.append(element("span", entry.title ?? entry.game), element("small", when ?? ""));
    viewOf(entry.game).then((view) => view && button.prepend(thumbnail(view.status)));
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
