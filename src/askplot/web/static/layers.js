// What opens above the page: a popover beside its button, and a dialog.

import { button, el } from "./dom.js";

let closeOpen = () => {};

/** Opens under `anchor`, inside its nearest `.anchors`. Returns a function that closes it and gives the focus back. */
export function popover(anchor, label, ...content) {
  closeOpen();
  const parent = anchor.closest(".anchors");
  const onkeydown = (event) => event.key === "Escape" && close();
  const box = el("div", { class: "popover", role: "dialog", "aria-label": label, tabindex: -1, onkeydown }, ...content);
  const isOutside = ({ target }) => !box.contains(target) && !anchor.contains(target) && close(false);
  function close(refocus = true) {
    for (const name of ["pointerdown", "focusin"]) removeEventListener(name, isOutside);
    anchor.setAttribute("aria-expanded", false);
    if (refocus && box.isConnected) anchor.focus();
    box.remove();
  }
  parent.append(box);
  const [at, within] = [anchor, parent].map((each) => each.getBoundingClientRect());
  box.style.left = `${Math.max(Math.min(at.left - within.left, within.width - box.offsetWidth), 0)}px`;
  box.style.setProperty("--under", `${at.bottom - within.top}px`);
  anchor.setAttribute("aria-expanded", true);
  (box.querySelector("[aria-current=true]") ?? box.querySelector("select, input, button") ?? box).focus();
  box.scrollIntoView({ block: "nearest" });
  for (const name of ["pointerdown", "focusin"]) addEventListener(name, isOutside);
  closeOpen = () => close(false);
  return close;
}

/** A button whose second press closes what its first one opened. */
export function opener(label, open, attributes = {}) {
  const onclick = () => (self.getAttribute("aria-expanded") === "true" ? closeOpen() : open(self));
  const self = button(label, onclick, { "aria-haspopup": "dialog", "aria-expanded": false, ...attributes });
  return self;
}

/** Each item is `{label, hint, current, pick}`. */
export function menu(anchor, label, items) {
  const option = ({ label, hint, current = false, pick }) => {
    const onclick = () => (close(), pick());
    return el("button", { type: "button", onclick, "aria-current": current }, label, hint && el("span", { class: "hint" }, hint));
  };
  const close = popover(anchor, label, el("div", { class: "menu" }, items.map(option)));
}

export function dialog(title, ...content) {
  const closer = button("×", () => box.close(), { class: "quiet close", "aria-label": "Close" });
  const box = el("dialog", { "aria-label": title, onclose: () => box.remove() }, el("h2", {}, title), ...content, closer);
  document.body.append(box);
  box.showModal();
  return box;
}

/** Resolves to whether the visitor agreed. */
export function agreed(title, consequence, verb) {
  const cancel = button("Cancel", () => box.close(), { class: "quiet" });
  const actions = el("div", { class: "actions end" }, cancel, button(verb, () => box.close("yes"), { class: "primary" }));
  const box = dialog(title, el("p", {}, consequence), actions);
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "yes")));
}
