// Likely ways to go on, listed above the question box as the visitor types.

import * as api from "./api.js";
import { byId, el, fill } from "./dom.js";

const PAUSE_MS = 120;
const [box, list] = [byId("question"), byId("completions")];
let [timer, typed, at] = [0, null, -1];

export function hideCompletions() {
  clearTimeout(timer);
  typed = null;
  show([]);
}

function show(texts) {
  const option = (text, place) => {
    const known = text.toLowerCase().startsWith(typed.toLowerCase()) ? typed.length : 0;
    const onpointerdown = (event) => event.preventDefault(); // the box keeps the focus
    const onclick = () => ((box.value = text), box.form.requestSubmit());
    return el("li", { role: "option", id: `completion-${place}`, onpointerdown, onclick }, text.slice(0, known), el("strong", {}, text.slice(known)));
  };
  fill(list, texts.map(option));
  list.hidden = texts.length === 0;
  box.setAttribute("aria-expanded", !list.hidden);
  mark(-1);
}

function mark(place) {
  at = place;
  [...list.children].forEach((option, each) => option.setAttribute("aria-selected", each === at));
  if (at < 0) box.removeAttribute("aria-activedescendant");
  else box.setAttribute("aria-activedescendant", list.children[at].id);
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  const text = (typed = box.value);
  if (!text.trim()) return hideCompletions();
  timer = setTimeout(async () => {
    const texts = await api.complete(text).catch(() => []); // asking will say what is wrong
    if (typed === text) show(texts);
  }, PAUSE_MS);
});

box.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return hideCompletions();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || list.hidden) return;
  event.preventDefault();
  const places = list.children.length + 1; // one more for what was typed
  mark(((at + 1 + step + places) % places) - 1);
  box.value = at < 0 ? typed : list.children[at].textContent;
});

box.addEventListener("blur", hideCompletions);
