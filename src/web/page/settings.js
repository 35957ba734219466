// The form for a new game. The server judges what is entered.

import { byId, element } from "./dom.js";

/**
 * @typedef {object} Settings
 * @property {number} rows
 * @property {number} cols
 * @property {number} k
 * @property {string[]} rules
 * @property {string[]} symbols
 * @property {number[]} computer
 * @property {string} level
 * @property {number | null} first Null for a random one.
 * @property {boolean} shuffle
 */

const SUGGESTED_SYMBOLS = ["X", "O", "★", "◆", "▲", "●"];

const dialog = byId("settings");
const form = dialog.querySelector("form");
const { elements } = form;
const error = byId("settings-error");

/** Says what is wrong below the field with this name, or with none above the buttons. */
function explain(text, name) {
  const field = name && form.querySelector(`[data-field="${name}"], [name="${name}"]`);
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  error.textContent = text;
  if (!field) return form.querySelector("footer").prepend(error);
  field.closest(".fields, fieldset").after(error);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", error.id);
  field.focus();
  return error.scrollIntoView({ block: "center" });
}

/** @returns {Settings} */
function read() {
  const data = new FormData(form);
  // Whatever is no small whole number is sent as 0, which the server refuses by the field's name.
  const [rows, cols, k, first] = ["rows", "cols", "k", "first"].map((name) => Number(/^\d{1,3}$/.exec(data.get(name))?.[0] ?? 0));
  const computer = data.getAll("kind").flatMap((kind, index) => (kind === "computer" ? [index + 1] : []));
  const symbols = data.getAll("symbol").map((symbol) => symbol.trim());
  const rules = data.get("rules").split(",").filter(Boolean);
  return { rows, cols, k, rules, symbols, computer, level: data.get("level"), first: first || null, shuffle: data.has("shuffle") };
}

function seat(symbol, player, isComputer) {
  const made = byId("seat").content.firstElementChild.cloneNode(true);
  const box = made.querySelector("input");
  made.dataset.player = player;
  made.querySelector("legend").textContent = `Player ${player}`;
  made.querySelector("select").value = isComputer ? "computer" : "person";
  box.value = symbol;
  box.dataset.field = `symbol${player}`;
  made.querySelector(".choices").append(...SUGGESTED_SYMBOLS.map((choice) => {
    const button = element("button", choice, { type: "button" });
    button.addEventListener("click", () => {
      // Another player who has this symbol gets the one that it replaces.
      for (const other of elements.symbol) if (other.value === choice) other.value = box.value;
      box.value = choice;
      explain("");
    });
    return button;
  }));
  return made;
}

/** @param {Settings} settings */
function write({ rows, cols, k, rules = [], symbols, computer, level, first, shuffle }) {
  explain("");
  byId("seats").replaceChildren(...symbols.map((symbol, index) => seat(symbol, index + 1, computer.includes(index + 1))));
  elements.first.replaceChildren(new Option("random", ""), ...symbols.map((_, index) => new Option(`player ${index + 1}`, index + 1)));
  const values = { rows, cols, k, level, rules: rules.join(","), players: symbols.length, first: first && first <= symbols.length ? first : "" };
  for (const [name, value] of Object.entries(values)) elements[name].value = value;
  elements.shuffle.checked = shuffle;
}

elements.players.addEventListener("change", ({ target }) => {
  const settings = read();
  const spare = SUGGESTED_SYMBOLS.filter((symbol) => !settings.symbols.includes(symbol));
  // A new seat is played as the last one is.
  while (settings.symbols.length < Number(target.value)) {
    if (settings.computer.includes(settings.symbols.length)) settings.computer.push(settings.symbols.length + 1);
    settings.symbols.push(spare.shift());
  }
  write({ ...settings, symbols: settings.symbols.slice(0, Number(target.value)) });
});

form.addEventListener("input", ({ target }) => {
  explain("");
  const { rows, cols } = read();
  const usual = Number(elements.rules.selectedOptions[0].dataset.k ?? 5);
  if (["rows", "cols", "rules"].includes(target.name)) elements.k.value = Math.max(3, Math.min(rows, cols, usual));
});

for (const preset of byId("presets").children) {
  const [[rows, cols, k], rules] = [preset.value.split(",").map(Number), [preset.dataset.rules].filter(Boolean)];
  preset.addEventListener("click", () => write({ ...read(), rows, cols, k, rules }));
}

/**
 * Opens the form, and keeps it open for as long as `start` throws. Closing it calls `start` off.
 * @param {Settings} settings
 * @param {(settings: Settings, signal: AbortSignal, report: (trouble: string) => void) => Promise<void>} start
 */
export function editSettings(settings, start) {
  write(settings);
  let starting;
  dialog.onclose = () => starting?.abort();
  form.onsubmit = (event) => {
    event.preventDefault();
    starting?.abort();
    const { signal } = (starting = new AbortController());
    const report = (trouble) => signal.aborted || explain(trouble);
    start(read(), signal, report).then(() => dialog.close(), ({ message, field }) => signal.aborted || explain(`Sorry: ${message}.`, field));
  };
  dialog.showModal();
}
