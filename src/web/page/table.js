// The game that this tab shows. It holds no rules: each change is a game line sent and a view received.

import { askEngine, askRules } from "./filters.js";
import * as games from "./games.js";
import { entryFor, takeLink } from "./links.js";
import { read, tab, update } from "./storage.js";
import { Refusal } from "./wasi.js";
import { moverOf, names, people } from "./words.js";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Table {
  /** @type {import("./storage.js").Entry} */
  entry;
  /** The library's view of the game. */
  view;
  /** How many of its moves are on the board; fewer while stepping back through it. */
  shown = 0;
  /** What is said under the headline: its `text`, the `cell` and `faults` that it speaks of, and whether it `isError`. */
  note = {};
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

  /** The move that the review prefers to the one that is shown. */
  get better() {
    return this.analysis?.moves[this.shown - 1]?.suggested;
  }

  /** Why no move can be made just now, whatever the cell. */
  get hindrance() {
    if (!this.isAtEnd) return "This is an earlier position. Choose “Play from here” to go on from it.";
    return this.isComputersTurn ? "It is the computer’s turn." : "";
  }

  say(text, cell) {
    this.note = { text, cell };
    this.draw();
  }

  /** A slip leaves a hint on the board. */
  refuse(text, faults) {
    this.note = { text, faults, cell: this.note.cell, isError: true };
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
    const ask = (question) => askRules(question).finally(() => signal.throwIfAborted());
    try {
      this.say(undefined);
      await work(ask, signal);
      await this.#goOn(ask, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.note = { text: `Sorry: ${error.message}.`, isError: true };
    }
    this.draw();
  }

  #search(kind, level, signal) {
    return askEngine({ [kind]: { game: this.view.game, level, seed: this.offer.seed, letters: this.names.hasLetters } }, signal);
  }

  async #goOn(ask, signal) {
    while (this.isComputersTurn) {
      this.draw();
      const [{ move }] = await Promise.all([this.#search("move", this.entry.level, signal), pause(this.offer.delay)]);
      await this.#change(ask, { play: move });
    }
    if (this.isOver && this.view.status.players === 2 && this.view.moves.length && !this.analysis) {
      this.isAnalysing = true;
      this.draw();
      this.analysis = await this.#search("review", undefined, signal);
      this.isAnalysing = false;
    }
  }

  #seat(entry, view) {
    Object.assign(this, { entry, view, shown: view.moves.length, note: {}, analysis: null, isAnalysing: false });
    tab.remember(entry);
  }

  /** Changes the game, unless another tab has moved in it first. That tab's moves then stand. */
  async #change(ask, change, fields) {
    const view = await ask({ game: { game: this.view.game, ...change } });
    const stored = games.find(this.entry.id) ?? this.entry;
    if (stored.game === this.view.game) this.#seat(games.store({ ...stored, ...fields }, view), view);
    else await this.#open(ask, stored);
  }

  async #open(ask, entry) {
    const { game, waiting } = entry;
    const played = waiting && (await ask({ game: { game, play: waiting } }).catch(unlessRefused));
    const view = played || (await ask({ game: { game } }));
    const latest = games.find(entry.id) ?? entry;
    if (latest.game !== game) return this.#open(ask, latest);
    // A game from version 1 gets its other fields when it is first seen.
    const isAsStored = latest.title && game === view.game && !waiting;
    return this.#seat(isAsStored ? latest : games.store({ ...latest, waiting: undefined }, view), view);
  }

  #begin(view, { computer, level, shuffle, symbols }) {
    this.#seat(games.begin(view, { computer, level, origin: "own", undealt: shuffle ? symbols : undefined }), view);
  }

  #newGame(settings) {
    return { new: { ...settings, seed: this.offer.seed } };
  }

  /** Shows the game in the address, if there is one. Whoever opens a link is the one to move in it. */
  async #openLink() {
    const link = await takeLink();
    if (!link) return;
    const { view } = link;
    if (!view) return this.refuse("That link is broken: it holds no whole game. It may have been cut short.");
    const known = await entryFor(view);
    const side = view.status.players === 2 && view.moves.length ? view.status.next ?? undefined : undefined;
    const fresh = { computer: [], level: this.entry.level, origin: "link", links: [view.game], side };
    this.#seat(known ? games.store(known, view) : games.begin(view, fresh), view);
  }

  load() {
    this.#act(async (ask) => {
      const offer = (this.offer = await (await fetch("offer.json", { cache: "no-cache" })).json());
      const isNewOffer = update((saved) => {
        const isNew = !saved.settings || !isSameOffer(offer, saved.offer);
        Object.assign(saved, { offer }, isNew && { settings: offer.settings });
        return isNew;
      });
      const entry = games.find(tab.entry?.id) ?? tab.entry ?? games.find(read().shown) ?? games.latestOwn();
      if (entry) await this.#open(ask, entry).catch(unlessRefused);
      const isDamaged = entry && !this.view;
      // New flags for the site never end a game that is under way.
      if (!this.view || (isNewOffer && (this.isOver || !this.view.moves.length))) {
        this.#begin(await ask(offer.start ? { game: { game: offer.start } } : this.#newGame(offer.settings)), offer.settings);
      }
      if (isDamaged) this.refuse("Your last game is damaged, so this is a new one. Its line is under “Games”.");
      await this.#openLink();
    });
  }

  followLink() {
    this.#act(() => this.#openLink());
  }

  /** Keeps up with another tab's moves in this game. */
  refresh() {
    const stored = games.find(this.entry.id);
    if (stored && stored.game !== this.view.game) this.show(stored);
    else this.draw();
  }

  show(entry) {
    this.#act((ask) => this.#open(ask, entry));
  }

  /** Someone who makes the friend's move too is playing both sides. */
  play(cell) {
    const fields = this.entry.side === this.view.status.next ? {} : { side: undefined };
    this.#act((ask) => this.#change(ask, { play: cell }, fields));
  }

  undo() {
    this.#act((ask) => this.#change(ask, { undo: people(this.entry, this.view.status) }));
  }

  /**
   * Goes on from the position that is shown, as another game. This one keeps its moves and its result.
   * Where a better move is shown, it takes the place of the one that was played.
   */
  branch() {
    const { entry: { computer, level, undealt }, view: { game }, shown, better } = this;
    const isMistake = better || this.analysis?.losing === shown;
    this.#act(async (ask) => {
      const view = await ask({ game: { game, keep: isMistake ? shown - 1 : shown, play: better } });
      this.#seat(games.begin(view, { computer, level, undealt, origin: "branch" }), view);
    });
  }

  hint() {
    this.#act(async (_, signal) => {
      this.say("Working out a hint…");
      const { move, text } = await this.#search("hint", undefined, signal);
      this.note = { text, cell: move };
    });
  }

  again() {
    const { entry: { computer, level, undealt }, view: { status, next_first: first } } = this;
    const { rows, cols, k, rules } = status;
    const settings = { rows, cols, k, rules, first, computer, level, symbols: undealt ?? status.symbols, shuffle: Boolean(undealt) };
    this.#act(async (ask) => this.#begin(await ask(this.#newGame(settings)), settings));
  }

  /** Starts the game of the form. A refusal goes back to the form, and leaves this game as it is. */
  async start(settings) {
    const view = await askRules(this.#newGame(settings));
    update((saved) => (saved.settings = settings));
    this.#act(() => this.#begin(view, settings));
  }

  /** Remembers that the game was shared, and the sender's side, so that a friend's answer goes on in it. */
  share() {
    const { entry, view: { game, moves, status } } = this;
    const isBetweenTwo = status.players === 2 && !entry.computer.length && moves.length > 0;
    this.entry = games.amend(entry, { links: [game], side: entry.side ?? (isBetweenTwo ? moverOf(status, moves.at(-1)) : undefined) });
    this.draw();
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
