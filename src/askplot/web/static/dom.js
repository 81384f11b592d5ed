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

export function noteList(notes) {
  const item = (note) => el("li", CAUTIONS.includes(note.kind) ? { class: "caution" } : {}, note.text);
  return notes.length > 0 && el("ul", { class: "notes", "aria-label": "Notes" }, notes.map(item));
}

export function announce(text) {
  byId("announcer").textContent = text;
}

export function showAlert(text) {
  byId("alert").hidden = !text;
  byId("alert").firstElementChild.textContent = text;
}
