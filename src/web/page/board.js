// Drawing a position, and choosing a cell by touch, mouse or keyboard.

import { element, shape } from "./dom.js";

const STROKES = new Map([
  ["X", "M3 3l18 18M21 3L3 21"],
  ["O", "M12 2a10 10 0 1 0 0 20a10 10 0 1 0 0-20"],
]);

/** A finger misses cells smaller than this. */
const SMALL_CELL_PX = 28;

/** With more columns than this, a narrow screen has room for only every other label. */
const CROWDED_COLUMNS = 16;

/** @typedef {import("./words.js").Cell} Cell */

/** X and O are drawn as strokes, which look the same whatever fonts there are. */
function mark(symbol) {
  if (!STROKES.has(symbol)) return element("span", symbol, { "aria-hidden": "true" });
  const picture = shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
  picture.append(shape("path", { d: STROKES.get(symbol) }));
  return picture;
}

export class Board {
  /** @type {HTMLElement[][]} */
  #cells = [];

  /**
   * @param {HTMLElement} grid
   * @param {(cell: Cell, isUnsure: boolean) => void} tap
   */
  constructor(grid, tap) {
    Object.assign(this, { grid, tap });
  }

  /**
   * @param {object} position
   * @param {(number | null)[][]} position.cells
   * @param {string[]} position.symbols
   * @param {Cell[]} position.winning
   * @param {Cell} [position.last]
   * @param {Cell} [position.pointed]
   * @param {Cell} [position.waiting] A move that the server has not answered.
   * @param {object[][]} position.taps What the server says that a tap on each cell does.
   * @param {boolean} position.isOpen Whether a person may move now.
   */
  draw({ cells, symbols, winning, last, pointed, waiting, taps, isOpen, falls, names }) {
    if (cells.length !== this.#cells.length || cells[0].length !== this.#cells[0].length) this.#build(cells.length, cells[0].length, names);
    this.grid.classList.toggle("falls", falls);
    cells.forEach((players, row) => players.forEach((player, col) => {
      const [cell, symbol, tap] = [this.#cells[row][col], player ? symbols[player - 1] : "", taps[row]?.[col] ?? {}];
      const isHere = (other) => other?.[0] === row && other[1] === col;
      const states = {
        last: isHere(last) && "last move",
        winning: winning.some(isHere) && "winning line",
        pointed: isHere(pointed) && "suggested",
        waiting: isHere(waiting) && "waiting",
        forbidden: tap.is_forbidden && "forbidden",
      };
      for (const [state, holds] of Object.entries({ ...states, open: isOpen && tap.move })) cell.classList.toggle(state, Boolean(holds));
      const notes = [symbol || "empty", ...Object.values(states), names.hasLetters && names.cell([row, col])];
      cell.setAttribute("aria-label", `row ${row}, column ${col}: ${notes.filter(Boolean).join(", ")}`);
      cell.dataset.player = player ?? "";
      if (cell.dataset.symbol !== symbol) cell.replaceChildren(...(player ? [mark(symbol)] : []));
      cell.dataset.symbol = symbol;
    }));
  }

  focus() {
    this.grid.querySelector('[tabindex="0"]')?.focus();
  }

  #build(rows, cols, names) {
    const hadFocus = this.grid.contains(document.activeElement);
    const numbers = (count) => [...Array(count).keys()];
    const label = (text) => element("span", text, { class: "label", "aria-hidden": "true" });
    this.#cells = numbers(rows).map((row) => numbers(cols).map((col) => this.#cell(row, col)));
    this.#cells[rows >> 1][cols >> 1].tabIndex = 0;
    this.grid.style.setProperty("--rows", rows);
    this.grid.style.setProperty("--cols", cols);
    this.grid.classList.toggle("crowded", cols > CROWDED_COLUMNS);
    this.grid.replaceChildren(label(""), ...numbers(cols).map(names.col).map(label), ...this.#cells.map((cells, row) => {
      const line = element("div", "", { role: "row" });
      line.style.setProperty("--row", row);
      line.append(label(names.row(row)), ...cells);
      return line;
    }));
    if (hadFocus) this.focus();
  }

  #cell(row, col) {
    const cell = element("div", "", { class: "cell", role: "gridcell", tabindex: "-1" });
    let isTouched = false;
    cell.addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"));
    cell.addEventListener("click", (event) => {
      // Under gravity, a mouse's double click would be a move for each player.
      if (isTouched || event.detail < 2) this.tap([row, col], isTouched && cell.offsetWidth < SMALL_CELL_PX);
    });
    // The board is one stop for the Tab key: the cell that was last in focus.
    cell.addEventListener("focus", () => this.#cells.flat().forEach((other) => (other.tabIndex = other === cell ? 0 : -1)));
    cell.addEventListener("keydown", (event) => {
      const [lastRow, lastCol] = [this.#cells.length - 1, this.#cells[0].length - 1];
      const target = new Map([
        ["ArrowLeft", [row, col - 1]],
        ["ArrowRight", [row, col + 1]],
        ["ArrowUp", [row - 1, col]],
        ["ArrowDown", [row + 1, col]],
        ["Home", [event.ctrlKey ? 0 : row, 0]],
        ["End", [event.ctrlKey ? lastRow : row, lastCol]],
      ]).get(event.key);
      if (event.altKey || event.metaKey || !(target || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (target) this.#cells[target[0]]?.[target[1]]?.focus();
      else if (!event.repeat) this.tap([row, col], false);
    });
    return cell;
  }
}
