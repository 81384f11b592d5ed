// The reading as a row of controls, and the panel that finishes a chart.
// `card` has the answer as it now is, `describe(target, values)`, `change(target, values, remove)` and `undo()`.

import { button, el, fill, rove, showAlert } from "./dom.js";
import { fields, wholeForm } from "./forms.js";
import { menu, opener, popover } from "./layers.js";

const complain = (error) => showAlert(error.message);

export function readingRow(card) {
  const row = el("div", { class: "reading", role: "toolbar", "aria-label": "How it was read" });
  const settle = rove(row);

  async function edit(anchor, label, { slot, index = null, removable = false }) {
    const target = { slot, index };
    const done = async (values, remove) => {
      await card.change(target, values, remove);
      close(false);
      focusOn(remove ? "add" : anchor.dataset.part);
    };
    const form = wholeForm(await card.describe(target), {
      describe: (values) => card.describe(target, values),
      apply: done,
      remove: removable && (() => done({}, true)),
    });
    const close = popover(anchor, label, form);
  }
  const focusOn = (name) => (row.querySelector(`[data-part="${name}"]`) ?? row.querySelector("button"))?.focus();

  function part(each) {
    const title = each.unsure ? `askplot wasn't sure of “${each.words}”. Check it` : `Change or remove “${each.words}”`;
    const attributes = { class: `chip ${each.slot} ${each.unsure ? "unsure" : ""}`, title, "data-part": each.slot + each.index };
    const chip = opener(each.words, (anchor) => edit(anchor, each.words, each).catch(complain), attributes);
    return el("span", { class: "part" }, each.lead && el("span", { class: "lead-in" }, each.lead), chip);
  }
  function kinds(anchor) {
    const { options, value } = card.answer.controls.kind;
    const pick = (kind) => kind !== value && card.change({ slot: "kind" }, { kind }).catch(complain);
    menu(anchor, "Kind of chart", options.map((label) => ({ label, current: label === value, pick: () => pick(label) })));
  }
  function additions(anchor) {
    const item = ({ slot, label }) => ({ label, pick: () => edit(anchor, label, { slot }).catch(complain) });
    menu(anchor, "Add", card.answer.controls.additions.map(item));
  }
  function show() {
    const { controls, reading, frozen } = card.answer;
    const focused = row.contains(document.activeElement) && document.activeElement.dataset.part;
    fill(
      row,
      controls?.kind.options.length > 1
        ? opener(controls.kind.value, kinds, { class: "chip kind", title: "Kind of chart", "data-part": "kind" })
        : controls?.parts.length > 0 && el("strong", {}, controls.kind.value),
      controls?.parts.length > 0 ? controls.parts.map(part) : el("span", { class: "hint" }, frozen || reading),
      controls?.additions.length > 0 && opener("+ Add", additions, { class: "chip add", "data-part": "add" }),
      card.canUndo() && button("Undo", card.undo, { class: "quiet undo", "data-part": "undo" }),
    );
    row.hidden = !card.answer.plan;
    settle(row.querySelector("button"));
    if (focused) focusOn(focused);
  }
  return { element: el("div", { class: "anchors" }, row), show };
}

/** Each field is applied as soon as it changes. */
export function finishingPanel(card) {
  const target = { slot: "finish" };
  const problem = el("p", { class: "problem", role: "alert" });
  let waiting = 0;
  const list = fields(async (name, value) => {
    waiting++;
    const failure = await card.change(target, { [name]: value }).then(() => null, (error) => error);
    waiting--;
    fill(problem, failure?.message);
    if (!failure) show();
  });
  const element = el("section", { class: "finishing", "aria-label": "Finish the chart", hidden: "" }, problem, list.element);
  async function show() {
    if (element.hidden || waiting > 0) return;
    const described = await card.describe(target).catch(complain);
    if (described && waiting === 0) list.show(described);
  }
  return { element, show };
}
