// Elements are built from nodes, never from markup, so text from a file or a model stays text.

export const byId = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const button = (label, onclick, attributes = {}) => el("button", { type: "button", onclick, ...attributes }, label);

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

export const fill = (element, ...children) => element.replaceChildren(...children.flat().filter(Boolean));

/** The buttons in `group` become one tab stop, and the arrow keys move between them. */
export function rove(group, onmove = () => {}) {
  const buttons = () => [...group.querySelectorAll("button")];
  const settle = (chosen) => buttons().forEach((each) => (each.tabIndex = each === chosen ? 0 : -1));
  group.addEventListener("focusin", ({ target }) => settle(target));
  group.addEventListener("keydown", (event) => {
    const at = buttons().indexOf(event.target);
    const next = { ArrowRight: (at + 1) % buttons().length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    buttons().at(next).focus();
    onmove(buttons().at(next));
  });
  return settle;
}

// The kinds of note that change how a chart should be read.
const CAUTIONS = ["missing", "duplicates", "excluded", "truncated", "sampled", "partial", "unmapped", "caution"];
const NOTES_IN_VIEW = 4;

/** `action` gives what follows a note's text. Only notes on how a file was read are ever folded away, and only when they would bury the others. */
export function noteList(notes, action = () => null) {
  const item = (note) => el("li", CAUTIONS.includes(note.kind) ? { class: "caution" } : {}, note.text, action(note));
  const onReading = notes.filter((note) => note.kind === "reading");
  const surplus = onReading.slice(Math.max(NOTES_IN_VIEW - (notes.length - onReading.length), 0));
  const folded = surplus.length > 1 ? surplus : [];
  const summary = el("summary", {}, `${folded.length} more notes on how the file was read`);
  const more = folded.length > 0 && el("li", { class: "more" }, el("details", {}, summary, el("ul", { class: "notes" }, folded.map(item))));
  const shown = notes.filter((note) => !folded.includes(note));
  return notes.length > 0 && el("ul", { class: "notes", "aria-label": "Notes" }, shown.map(item), more);
}

export function announce(text) {
  byId("announcer").textContent = text;
}

export function showAlert(text) {
  byId("alert").hidden = !text;
  byId("alert").firstElementChild.textContent = text;
}
