// Small helpers for the document.

const SVG = "http://www.w3.org/2000/svg";

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => document.getElementById(id);

function withAttributes(made, attributes) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** @type {(tag: string, text: string, attributes?: Record<string, string>) => HTMLElement} */
export function element(tag, text, attributes = {}) {
  return withAttributes(Object.assign(document.createElement(tag), { textContent: text }), attributes);
}

/** @type {(tag: string, attributes: Record<string, string>) => SVGElement} */
export const shape = (tag, attributes) => withAttributes(document.createElementNS(SVG, tag), attributes);

/**
 * A screen reader repeats whatever is set, even if it has not changed.
 * @type {(id: string, text: string) => void}
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** The second half of a double click on a button does nothing to whatever has come to lie there. */
export function guardDoubleClicks() {
  const [SOON_MS, NEAR_PX] = [500, 12];
  let last = null;
  addEventListener("click", (event) => {
    // A key makes a click with no count.
    if (event.detail === 0) return;
    const isSecond = last && event.timeStamp - last.timeStamp < SOON_MS && Math.hypot(event.x - last.x, event.y - last.y) < NEAR_PX;
    if (isSecond && event.target !== last.target) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = event.target.matches("button") ? event : null;
    }
  }, true);
}
