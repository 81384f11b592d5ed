// The card for one answer. `page` has the server's settings and the actions: ask, approve, reject and download.

import { chart } from "./chart.js";
import { button, count, el, noteList } from "./dom.js";
import { valueTable } from "./values.js";

const HEADINGS = { clarify: "One thing to settle first", declined: "No answer to this one", error: "Something went wrong" };
const DOWNLOADS = [
  ["png", "PNG", "figure", "A picture, for slides and documents"],
  ["svg", "SVG", "figure", "A picture that scales to any size"],
  ["pdf", "PDF", "figure", "A page to print"],
  ["html", "HTML", "figure", "The interactive chart, which works offline"],
  ["csv", "CSV", "table", "The numbers, for a spreadsheet"],
  ["py", "Python", "code", "A script that makes this answer again"],
];

export const choiceButtons = (questions, page) =>
  questions.map((question) => button(question, () => page.ask(question), { class: "asks" }));

export function answerCard(answer, page, verdict = null) {
  const retry = answer.status === "error" && button("Try again", () => page.ask(answer.question), { class: "asks" });
  const choices = [...choiceButtons(answer.choices, page), retry].filter(Boolean);
  const card = el(
    "div",
    { class: `card ${answer.status} ${verdict ?? ""}` },
    HEADINGS[answer.status] && el("h3", {}, HEADINGS[answer.status]),
    el("p", { class: "text" }, answer.text),
    tabs(answer),
    noteList(answer.notes),
    sourceList(answer.sources),
    choices.length > 0 && el("div", { class: "choices" }, choices),
    answer.usage.prompt_tokens > 0 && el("p", { class: "hint" }, cost(answer.usage)),
  );
  if (answer.plan) card.append(footer(answer, page, verdict));
  return card;
}

function tabs(answer) {
  const sent = answer.usage.sent ?? [];
  const views = [
    answer.figure && [answer.status === "chart" ? "Chart" : "Answer", () => [chart(answer)]],
    answer.table && ["Table", () => valueTable(answer.table, answer.plan?.chart.formats)],
    answer.code && ["Code", () => listing("This Python script makes the same answer without askplot.", answer.code)],
    sent.length > 0 && ["Sent", () => listing("Each request that the model received.", JSON.stringify(sent, null, 2))],
  ].filter(Boolean);
  if (views.length === 0) return null;

  const name = (part, position) => `${part}-${answer.id}-${position}`;
  const panels = views.map((_, at) => el("div", { role: "tabpanel", id: name("panel", at), "aria-labelledby": name("tab", at) }));
  const buttons = views.map(([label], at) =>
    button(label, () => select(at), { role: "tab", id: name("tab", at), "aria-controls": name("panel", at) }),
  );
  function select(chosen) {
    if (!panels[chosen].hasChildNodes()) panels[chosen].append(...views[chosen][1]());
    buttons.forEach((tab, at) => {
      tab.setAttribute("aria-selected", at === chosen);
      tab.tabIndex = at === chosen ? 0 : -1;
      panels[at].hidden = at !== chosen;
    });
  }
  function onkeydown(event) {
    const at = buttons.indexOf(event.target);
    const next = { ArrowRight: (at + 1) % buttons.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    buttons.at(next).click();
    buttons.at(next).focus();
  }
  select(0);
  return el("div", {}, el("div", { class: "tabs", role: "tablist", onkeydown }, buttons), panels);
}

const listing = (about, text) => [el("p", { class: "hint" }, about), el("pre", { class: "scrolls", tabindex: 0 }, text)];

function sourceList(sources) {
  const link = (url) => (/^https?:\/\//.test(url) ? el("a", { href: url, target: "_blank", rel: "noreferrer" }, url) : url);
  const items = sources.map((url) => el("li", {}, link(url)));
  return items.length > 0 && el("ul", { class: "notes", "aria-label": "Sources" }, items);
}

function cost({ model_calls, prompt_tokens, completion_tokens, cost }) {
  const money = typeof cost === "number" ? `, costing ${Number(cost.toPrecision(2))}` : "";
  return `${count(model_calls, "model call")} and ${count(prompt_tokens + completion_tokens, "token")}${money}`;
}

function footer(answer, page, verdict) {
  const offered = DOWNLOADS.filter(([format, , needs]) => answer[needs] && page.server.formats.includes(format));
  const downloads = el(
    "div",
    { class: "actions downloads", role: "group", "aria-label": "Download" },
    el("span", { class: "hint", "aria-hidden": true }, "Download"),
    offered.map(([format, label, , title]) =>
      button(label, (event) => page.download(answer, format, event.target), { class: "quiet", title }),
    ),
  );
  return el("footer", {}, downloads, feedback(answer, page, verdict));
}

function feedback(answer, page, verdict) {
  const area = el("div", { class: "actions", tabindex: -1 });
  const reject = button("Not right", askWhy, { class: "asks" });
  const approve = page.server.can_approve && button("Looks right", approveIt, { class: "asks" });

  function show(state) {
    const badge = (text) => el("span", { class: `verdict ${state}`, role: "status" }, text);
    if (state === "approved") area.replaceChildren(badge("✓ Approved, and reused for this question"), reject);
    else if (state === "rejected") area.replaceChildren(badge("You marked this as not right"));
    else area.replaceChildren(...[approve, reject].filter(Boolean));
  }
  async function approveIt() {
    if (!(await page.approve(answer))) return;
    show("approved");
    area.focus();
  }
  function askWhy() {
    const label = "What should be different? (optional)";
    const reason = el("input", { "aria-label": label, placeholder: label, maxlength: 2000 });
    const close = (next) => {
      form.replaceWith(area);
      next.focus({ preventScroll: true });
    };
    async function onsubmit(event) {
      event.preventDefault();
      close(area);
      if (!(await page.reject(answer, reason.value))) return;
      show("rejected");
      area.closest(".card").classList.add("rejected");
    }
    const form = el(
      "form",
      { class: "composer", onsubmit, onkeydown: (event) => event.key === "Escape" && close(reject) },
      reason,
      button("Cancel", () => close(reject), { class: "quiet" }),
      el("button", { type: "submit", class: "primary asks" }, "Try again"),
    );
    area.replaceWith(form);
    reason.focus();
  }
  show(verdict);
  return area;
}
