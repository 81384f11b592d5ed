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

// The kinds of note that change how a chart should be read.
const CAUTIONS = ["missing", "duplicates", "excluded", "truncated", "sampled", "partial", "unmapped", "caution"];
const NOTES_IN_VIEW = 4;

/** Only notes on how a file was read are ever folded away, and only when they would bury the others. */
export function noteList(notes) {
  const item = (note) => el("li", CAUTIONS.includes(note.kind) ? { class: "caution" } : {}, note.text);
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
