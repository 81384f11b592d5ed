// Draws the fields that the server describes. It knows their types, and nothing of what they mean.

import { button, el, fill } from "./dom.js";

const SEARCH_FROM = 10;
let serial = 0;

/** Each gives the control, and how to get and set its value. */
const TYPES = {
  choice: ({ options }, id) => valued(el("select", { id }, options.map((option) => el("option", { value: option }, option)))),
  number: (_, id) => valued(el("input", { id, inputmode: "decimal", autocomplete: "off" })),
  date: (_, id) => valued(el("input", { id, type: "date" })),
  text({ options = [] }, id) {
    const input = el("input", { id, maxlength: 300, autocomplete: "off", list: `${id}-ideas` });
    const ideas = el("datalist", { id: `${id}-ideas` }, options.map((value) => el("option", { value })));
    return { ...valued(input), control: [input, ideas] };
  },
  toggle(_, id) {
    const control = el("input", { id, type: "checkbox" });
    return { control, get: () => control.checked, set: (value) => (control.checked = value) };
  },
  color({ label }, id) {
    let chosen;
    const input = el("input", { id, type: "color", onchange: () => set(input.value) });
    const clear = button("Reset", () => (set(""), input.focus(), clear.dispatchEvent(new Event("change", { bubbles: true }))));
    clear.className = "link";
    clear.setAttribute("aria-label", `Reset the colour of ${label}`);
    function set(value) {
      chosen = value;
      input.value = hexOf(value);
      input.classList.toggle("automatic", !value);
      clear.hidden = !value;
    }
    return { control: [clear, input], get: () => chosen, set };
  },
  several({ options, label }, id) {
    const boxes = options.map((value) => el("input", { type: "checkbox", value }));
    const rows = boxes.map((box) => el("label", {}, box, box.value));
    const oninput = () => rows.forEach((row) => (row.hidden = !row.textContent.toLowerCase().includes(search.value.toLowerCase())));
    const onchange = (event) => event.stopPropagation();
    const search = el("input", { type: "search", placeholder: "Find", "aria-label": `Find in ${label}`, oninput, onchange });
    const list = el("div", { class: "ticks", role: "group", "aria-labelledby": `${id}-label` }, rows);
    return {
      control: [options.length > SEARCH_FROM && search, list],
      get: () => boxes.filter((box) => box.checked).map((box) => box.value),
      set: (values) => boxes.forEach((box) => (box.checked = values.includes(box.value))),
    };
  },
};

const valued = (control) => ({ control, get: () => control.value, set: (value) => (control.value = value) });

function hexOf(color) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = "#0b6aa8";
  pen.fillStyle = color.replaceAll(" ", "");
  return pen.fillStyle;
}

function field(described, onchange) {
  const id = `field-${++serial}`;
  const { control, get, set } = TYPES[described.type](described, id);
  const label = el(described.type === "several" ? "span" : "label", { id: `${id}-label`, for: id });
  const hint = el("span", { class: "hint" });
  let isBeingTyped = false;
  const element = el("div", { class: `field ${described.type}` }, label, control, hint);
  element.addEventListener("input", () => (isBeingTyped = true));
  element.addEventListener("change", () => {
    isBeingTyped = false;
    onchange(described.name, get(), described.type);
  });
  function show(now) {
    [label.textContent, hint.textContent] = [now.label, now.hint];
    if (!isBeingTyped) set(now.value);
  }
  return { element, get, show };
}

/** `show` keeps the fields that stay, so that neither the focus nor half-typed text is lost. */
export function fields(onchange) {
  const element = el("div", { class: "fields" });
  const sections = new Map([["", element]]);
  let shown = new Map();
  const group = `sections-${++serial}`;

  function sectionOf(name) {
    if (!sections.has(name)) {
      sections.set(name, el("div", { class: "fields" }));
      element.append(el("details", { name: group, ...(sections.size === 2 && { open: "" }) }, el("summary", {}, name), sections.get(name)));
    }
    return sections.get(name);
  }
  function show(described) {
    const keys = described.map(({ name, type, options }) => JSON.stringify([name, type, options]));
    const focused = [...shown.values()].find((each) => each.element.contains(document.activeElement));
    for (const [key, each] of shown) if (!keys.includes(key)) each.element.remove();
    shown = new Map(keys.map((key, at) => [key, shown.get(key) ?? { ...field(described[at], onchange), name: described[at].name }]));
    [...shown.values()].forEach((each, at, all) => {
      each.show(described[at]);
      if (each.element.parentElement) return;
      if (described[at - 1]?.section === described[at].section) all[at - 1].element.after(each.element);
      else sectionOf(described[at].section).prepend(each.element);
      if (each.name === focused?.name) each.element.querySelector("select, input").focus();
    });
    for (const [name, section] of sections) if (name) section.parentElement.hidden = !section.hasChildNodes();
  }
  return { element, show, values: () => Object.fromEntries([...shown.values()].map(({ name, get }) => [name, get()])) };
}

/** A form that is applied as a whole. `describe(values)` gives its fields, which may depend on what is chosen. */
export function wholeForm(described, { describe, apply, verb = "Apply", remove }) {
  const problem = el("p", { class: "problem", role: "alert" });
  let busy = false;
  let describing = Promise.resolve();
  const complain = (error) => fill(problem, error.message);
  const list = fields((_, __, type) => {
    if (!describe || !["choice", "toggle"].includes(type)) return;
    describing = describing.then(async () => {
      const sent = list.values();
      const now = await describe(sent);
      if (JSON.stringify(sent) === JSON.stringify(list.values())) list.show(now);
    }).catch(complain);
  });
  async function attempt(work) {
    if (busy) return;
    busy = true;
    fill(problem);
    await describing.then(work).catch(complain);
    busy = false;
  }
  const onsubmit = (event) => (event.preventDefault(), attempt(() => apply(list.values())));
  const actions = el(
    "div",
    { class: "actions end" },
    remove && button("Remove", () => attempt(remove), { class: "quiet" }),
    described.length > 0 && el("button", { type: "submit", class: "primary" }, verb),
  );
  list.show(described);
  return el("form", { class: "whole", onsubmit }, list.element, problem, actions);
}
