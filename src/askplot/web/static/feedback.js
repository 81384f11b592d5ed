// "Looks right" and "Not right".

import * as api from "./api.js";
import { button, el, fill } from "./dom.js";

export function feedback(card, page) {
  const element = el("div", { class: "actions verdicts" });
  const reject = button("Not right", askWhy, { class: "asks" });
  const approve = page.server.can_approve && button("Looks right", approveIt, { class: "asks" });
  const label = "What should be different? (optional)";
  const reason = el("input", { "aria-label": label, placeholder: label, maxlength: 2000 }); // it outlives a failure
  let isAsking = false;

  function show() {
    const { verdict } = card.answer;
    if (isAsking && verdict !== "rejected") return;
    const badge = (text) => el("span", { class: `verdict ${verdict}`, role: "status" }, text);
    const hadFocus = element.contains(document.activeElement);
    if (verdict === "approved") fill(element, badge("✓ Approved, and reused for this question"), reject);
    else if (verdict === "rejected") fill(element, badge("You marked this as not right"));
    else fill(element, approve, reject);
    if (hadFocus && reject.isConnected) reject.focus();
  }
  async function approveIt() {
    if (await page.approve(card)) page.focusQuestion();
  }
  function close() {
    isAsking = false;
    show();
  }
  async function askWhy() {
    let others = [];
    await page.attempt(async () => (others = await api.alternatives(card.answer.id)));
    const other = (question) => button(question, () => page.ask(question, { insteadOf: card }), { class: "asks" });
    const onsubmit = (event) => (event.preventDefault(), page.reject(card, reason.value));
    const form = el(
      "form",
      { class: "composer", onsubmit },
      reason,
      button("Cancel", close, { class: "quiet" }),
      el("button", { type: "submit", class: "primary asks" }, "Try again"),
    );
    const readings = others.length > 0 && [el("p", { class: "hint" }, "Did you mean one of these?"), el("div", { class: "choices" }, others.map(other))];
    isAsking = true;
    fill(element, el("div", { class: "why", onkeydown: (event) => event.key === "Escape" && close() }, readings, form));
    element.querySelector("button.asks:not([type=submit]), input").focus();
    form.scrollIntoView({ block: "nearest" });
  }
  return { element, show };
}
