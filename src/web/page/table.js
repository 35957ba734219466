// The game that this tab shows. It holds no rules: each change is a game line sent and a view received.

import * as games from "./games.js";
import { Refusal, ask, pause } from "./server.js";
import { read, tab, update } from "./storage.js";
import { names, people } from "./words.js";

export class Table {
  /** @type {import("./storage.js").Entry} */
  entry;
  /** The server's view of the game. */
  view;
  /** How many of its moves are on the board; fewer while stepping back through it. */
  shown = 0;
  /** What is said under the headline, and the cell that it speaks of. */
  note = {};
  /** What is wrong with the server. */
  trouble = "";
  analysis = null;
  isAnalysing = false;
  offer;
  /** The work under way. A later one replaces it. */
  #pending = null;

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  get names() {
    return names(this.view.status, this.offer.letters);
  }

  get isOver() {
    return this.view.status.state !== "playing";
  }

  get isComputersTurn() {
    return this.entry.computer.includes(this.view.status.next);
  }

  get isAtEnd() {
    return this.shown === this.view.moves.length;
  }

  /** Why no move can be made just now, whatever the cell. */
  get hindrance() {
    if (!this.isAtEnd) return "This is an earlier position. Choose “Play from here” to go on from it.";
    if (this.entry.waiting) return "Your last move is still waiting for the server.";
    return this.isComputersTurn ? "It is the computer’s turn." : "";
  }

  say(text, cell) {
    this.note = { text, cell };
    this.draw();
  }

  step(to) {
    this.shown = Math.max(0, Math.min(to, this.view.moves.length));
    this.say(undefined);
  }

  /** Runs `work` in place of whatever was under way, and then whatever the game needs next. */
  async #act(work) {
    this.#pending?.abort();
    const { signal } = (this.#pending = new AbortController());
    const report = (trouble) => {
      if (!signal.aborted) this.trouble = trouble;
      this.draw();
    };
    const server = (path, body) => ask(path, body, signal, report);
    try {
      this.trouble = "";
      this.say(undefined);
      await work(server);
      await this.#goOn(server, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal) || !this.view) throw error;
      if (this.entry.waiting) this.entry = games.amend(this.entry, { waiting: undefined });
      this.note = { text: `Sorry: ${error.message}.` };
    }
    this.draw();
  }

  async #goOn(server, signal) {
    while (this.entry.waiting || this.isComputersTurn) {
      const { game, waiting, level } = this.entry;
      this.draw();
      const [after] = await Promise.all(waiting ? [server("game", { game, play: waiting })] : [server("move", { game, level }), pause(this.offer.delay)]);
      signal.throwIfAborted();
      await this.#advance(server, after);
    }
    if (this.isOver && this.view.status.players === 2 && this.view.moves.length && !this.analysis) {
      this.isAnalysing = true;
      this.draw();
      this.analysis = await server("analyse", { game: this.view.game });
      this.isAnalysing = false;
    }
  }

  #seat(entry, view) {
    Object.assign(this, { entry, view, shown: view.moves.length, note: {}, analysis: null, isAnalysing: false });
    tab.id = entry.id;
  }

  /** Goes on to `view`, unless another tab has moved in this game first. Its moves then stand. */
  async #advance(server, view) {
    const stored = games.find(this.entry.id) ?? this.entry;
    if (stored.game === this.view.game) this.#seat(games.store({ ...stored, waiting: undefined }, view), view);
    else await this.#open(server, stored);
  }

  async #open(server, entry) {
    const view = await server("game", { game: entry.game });
    const latest = games.find(entry.id) ?? entry;
    if (latest.game !== entry.game) return this.#open(server, latest);
    // A game from version 1 gets its other fields when it is first seen.
    return this.#seat(latest.title && latest.game === view.game ? latest : games.store(latest, view), view);
  }

  #begin(view, { computer, level, shuffle, symbols }) {
    this.#seat(games.begin(view, { computer, level, origin: "own", undealt: shuffle ? symbols : undefined }), view);
  }

  /** Shows the game in the address, if there is one. */
  async #openLink(server) {
    const game = new URLSearchParams(location.hash.slice(1)).get("game");
    if (game === null) return;
    const view = await server("game", { game }).catch(unlessRefused);
    history.replaceState(null, "", location.pathname);
    const known = view && games.findLinked(view.game);
    if (known) await this.#open(server, known);
    else if (view) this.#seat(games.begin(view, { computer: [], level: this.entry.level, origin: "link", links: [view.game] }), view);
    else this.note = { text: "That link is broken: it holds no game. It may have been cut short." };
  }

  load() {
    this.#act(async (server) => {
      const offer = (this.offer = await server("offer"));
      const isNewOffer = update((saved) => {
        const isNew = !saved.settings || !isSameOffer(offer, saved.offer);
        Object.assign(saved, { offer }, isNew && { settings: offer.settings });
        return isNew;
      });
      const entry = games.find(tab.id) ?? games.latestOwn();
      if (entry) await this.#open(server, entry).catch(unlessRefused);
      const isDamaged = entry && !this.view;
      // New flags on the server never end a game that is under way.
      if (!this.view || (isNewOffer && (this.isOver || !this.view.moves.length))) {
        this.#begin(await (offer.start ? server("game", { game: offer.start }) : server("new", offer.settings)), offer.settings);
      }
      if (isDamaged) this.note = { text: "Your last game is damaged, so this is a new one. Its line is under “Games”." };
      await this.#openLink(server);
    });
  }

  followLink() {
    this.#act((server) => this.#openLink(server));
  }

  /** Keeps up with another tab's moves in this game. */
  refresh() {
    const stored = games.find(this.entry.id);
    if (stored && stored.game !== this.view.game) this.show(stored);
    else this.draw();
  }

  show(entry) {
    this.#act((server) => this.#open(server, entry));
  }

  /** The move is stored before it is sent, so that neither a reload nor an outage loses it. */
  play(cell) {
    const isCurrent = (games.find(this.entry.id) ?? this.entry).game === this.view.game;
    if (isCurrent) this.#act(() => (this.entry = games.amend(this.entry, { waiting: cell })));
    else this.refresh();
  }

  undo() {
    const { entry, view } = this;
    if (entry.waiting) this.#act(() => (this.entry = games.amend(entry, { waiting: undefined })));
    else if (!this.isAtEnd) this.branch();
    else this.#act(async (server) => this.#advance(server, await server("game", { game: view.game, undo: people(entry, view.status) })));
  }

  /** Goes on from the position that is shown, as another game. This one keeps its moves and its result. */
  branch() {
    const { entry: { computer, level, undealt }, view: { game }, shown } = this;
    this.#act(async (server) => {
      const view = await server("game", { game, keep: shown });
      this.#seat(games.begin(view, { computer, level, undealt, origin: "branch" }), view);
    });
  }

  hint() {
    this.#act(async (server) => {
      this.say("Working out a hint…");
      const cell = (await server("move", { game: this.view.game })).moves.at(-1);
      this.note = { text: `Hint: try ${this.names.cell(cell)}.`, cell };
    });
  }

  again() {
    const { entry: { computer, level, undealt, origin }, view: { status, next_first: first } } = this;
    const { rows, cols, k, rules } = status;
    // A game from a link has no line-up of its own, so the visitor's settings follow it.
    const settings = origin === "link" ? read().settings : { rows, cols, k, rules, first, computer, level, symbols: undealt ?? status.symbols, shuffle: Boolean(undealt) };
    this.#act(async (server) => this.#begin(await server("new", settings), settings));
  }

  /** Starts the game of the form. A refusal goes back to the form, and leaves this game as it is. */
  async start(settings, signal, report) {
    const view = await ask("new", settings, signal, report);
    update((saved) => (saved.settings = settings));
    this.#act(() => this.#begin(view, settings));
  }

  /** Remembers the line, so that the visitor's own link leads back to this game. */
  share() {
    const MOST_LINKS = 10;
    this.entry = games.amend(this.entry, { links: [...new Set([this.view.game, ...(this.entry.links ?? [])])].slice(0, MOST_LINKS) });
  }
}

function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}

/** Version 1 knew no rules, and its offers are those of plain ones. */
function isSameOffer(offer, earlier) {
  const facts = ({ start, settings }) => JSON.stringify([start, settings?.rules ?? [], { ...settings, rules: undefined }]);
  return Boolean(earlier) && facts(offer) === facts(earlier);
}
