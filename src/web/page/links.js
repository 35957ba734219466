// Links to games, and which stored game a link belongs to.

import { askRules } from "./filters.js";
import { read } from "./storage.js";

/**
 * The line's length comes before it, since a line that is cut short may still be a game.
 * @type {(line: string) => string}
 */
export const linkTo = (line) => `${location.origin}${location.pathname}?n=${line.length}#${new URLSearchParams({ game: line })}`;

/** Takes the link out of the address. Returns nothing if there is none, and no `view` if it is broken. */
export async function takeLink() {
  const [game, length] = [new URLSearchParams(location.hash.slice(1)).get("game"), new URLSearchParams(location.search).get("n")];
  if (game === null && length === null) return undefined;
  history.replaceState(null, "", location.pathname);
  const isWhole = game !== null && (length === null || Number(length) === game.length);
  return { view: isWhole ? await viewOf(game) : null };
}

export const viewOf = (game) => askRules({ game: { game } }).catch(() => null);

/** The stored game that stands where `view` does, or else one between people that was shared and that `view` goes on from. */
export async function entryFor(view) {
  const { games } = read();
  const same = games.find(({ game, links }) => game === view.game && links?.length);
  if (same) return same;
  const shared = games.filter(({ links, computer }) => links?.length && !computer.length);
  const views = await Promise.all(shared.map(({ game }) => viewOf(game)));
  const leadsOn = (earlier) => earlier?.start === view.start && earlier.moves.every((move, ply) => `${move}` === `${view.moves[ply]}`);
  const longestFirst = views.filter(leadsOn).sort((one, other) => other.moves.length - one.moves.length);
  return shared[views.indexOf(longestFirst[0])];
}
