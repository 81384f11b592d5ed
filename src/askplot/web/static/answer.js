// The card for one answer. `page` has the server's settings and the actions.

import * as api from "./api.js";
import { chart, redraw } from "./chart.js";
import { announce, button, count, el, fill, noteList, rove } from "./dom.js";
import { feedback } from "./feedback.js";
import { menu, opener } from "./layers.js";
import { finishingPanel, readingRow } from "./reading.js";
import { valueTable } from "./values.js";

const HEADINGS = { clarify: "One thing to settle first", declined: "No answer to this one", error: "Something went wrong" };
const DOWNLOADS = [
  ["png", "PNG", "figure", "A picture, for slides and documents"],
  ["svg", "SVG", "figure", "A picture that scales to any size"],
  ["pdf", "PDF", "figure", "A page to print"],
  ["html", "Web page", "figure", "The interactive chart, which works offline"],
  ["csv", "CSV", "table", "The numbers, for a spreadsheet"],
  ["py", "Python", "code", "A script that makes this answer again"],
];

export const choiceButtons = (questions, page) =>
  questions.map((question) => button(question, () => page.ask(question), { class: "asks" }));

/** The card keeps its elements when a control gives it another answer. */
export function answerCard(first, page) {
  // A request may wait for an earlier one, so it names the answer only when its turn comes.
  const aimed = (target) => ({ ...target, answer: card.answer.id });
  const card = {
    answer: first,
    describe: (target, values) => page.inTurn(() => api.form(aimed(target), values)),
    change: (target, values, remove) => page.inTurn(async () => update(await api.change(aimed(target), values, remove))),
    canUndo: () => card.answer.can_undo || (Boolean(card.answer.plan?.follows_up) && page.isLast(card)),
    undo: () => (card.answer.can_undo ? page.attempt(async () => update(await api.undo(card.answer.id))) : page.ask("undo")),
  };
  const [text, below, pin] = [el("p", { class: "text" }), el("div", { class: "below" }), button("", () => page.pin(card), { class: "quiet" })];
  const [reading, views, verdict] = [readingRow(card), viewsOf(card), feedback(card, page)];
  const downloader = opener("Download", (anchor) => downloads(anchor, card, page), { class: "quiet opens" });
  const footer = first.plan && el("footer", { class: "anchors" }, el("div", { class: "actions" }, downloader, pin), verdict.element);
  const heading = HEADINGS[first.status] && el("h3", {}, HEADINGS[first.status]);
  card.element = el("div", { class: `card ${first.status}` }, heading, first.plan && reading.element, text, views.element, below, footer);

  card.showState = () => {
    card.element.classList.toggle("rejected", card.answer.verdict === "rejected");
    pin.textContent = page.isPinned(card) ? "✓ Pinned" : "Pin to report";
    pin.hidden = !card.answer.plan;
    verdict.show();
  };
  card.showReading = reading.show;
  card.show = (answer) => {
    card.answer = answer;
    text.textContent = answer.text;
    fill(below, details(card, page));
    below.hidden = !below.hasChildNodes();
    [reading.show, views.show, card.showState].forEach((show) => show());
  };
  function update(answer) {
    card.show(answer);
    announce(answer.text);
  }
  card.show(first);
  return card;
}

function details(card, page) {
  const { notes, sources, usage, controls } = card.answer;
  const remedy = ({ remedy }) =>
    remedy && controls?.tables.length === 1 && button(remedy.label, () => page.remedy(card, remedy), { class: "link" });
  return [noteList(notes, remedy), sourceList(sources), choices(card.answer, page), usage.prompt_tokens > 0 && el("p", { class: "hint" }, cost(usage))];
}

function choices({ status, question, choices, lessons = [] }, page) {
  const remember = el("input", { type: "checkbox" });
  const word = lessons.find(Boolean)?.word;
  const buttons = choices.map((choice, at) =>
    button(choice, () => page.ask(choice, { lesson: remember.checked && lessons[at] }), { class: "asks" }),
  );
  if (status === "error") buttons.push(button("Try again", () => page.ask(question), { class: "asks" }));
  const offer = word && el("label", { class: "remember" }, remember, `Remember what I mean by “${word}”`);
  return buttons.length > 0 && el("div", { class: "choices" }, offer, buttons);
}

/** The tabs, with the finishing panel beside the chart. */
function viewsOf(card) {
  const name = `panel-${card.answer.key}`;
  const list = el("div", { role: "tablist" });
  const settle = rove(list, (tab) => tab.click());
  const panel = el("div", { role: "tabpanel", id: name });
  const other = el("div");
  const finishing = finishingPanel(card);
  const finish = button("Finish chart", toggleFinishing, { class: "finish", "aria-expanded": false });
  const element = el("div", {}, el("div", { class: "tabs" }, list, finish), el("div", { class: "stage" }, panel, finishing.element));
  let [chosen, figure] = ["figure", null];
  panel.append(other);

  async function toggleFinishing() {
    finishing.element.hidden = !finishing.element.hidden;
    chosen = "figure";
    select();
    await finishing.show();
    element.scrollIntoView({ block: "nearest" });
  }
  function available({ status, figure, table, plan, code, usage }) {
    return {
      figure: figure && [status === "chart" ? "Chart" : "Answer", () => []],
      table: table && ["Table", () => valueTable(table, plan?.chart.formats)],
      code: code && ["Code", () => listing("This Python script makes the same answer without askplot.", code)],
      sent: usage.sent?.length > 0 && ["Sent", () => listing("Each request that the model received.", JSON.stringify(usage.sent, null, 2))],
    };
  }
  function select() {
    const views = available(card.answer);
    const view = views[chosen] ? chosen : list.firstChild.dataset.view;
    for (const tab of list.children) tab.setAttribute("aria-selected", tab.dataset.view === view);
    settle(list.querySelector("[aria-selected=true]"));
    panel.setAttribute("aria-label", views[view][0]);
    fill(other, views[view][1]());
    if (figure) figure.hidden = view !== "figure";
    finish.hidden = !card.answer.controls?.can_finish;
    finishing.element.hidden ||= finish.hidden || view !== "figure";
    finish.setAttribute("aria-expanded", !finishing.element.hidden);
    finish.textContent = finishing.element.hidden ? "Finish chart" : "Done";
  }
  function show() {
    const { answer } = card;
    const tab = ([view, [label]]) => button(label, () => ((chosen = view), select()), { role: "tab", "data-view": view, "aria-controls": name });
    fill(list, Object.entries(available(answer)).filter(([, view]) => view).map(tab));
    element.hidden = !list.hasChildNodes();
    if (element.hidden) return;
    if (answer.figure && figure) redraw(figure, answer);
    else if (answer.figure) panel.prepend((figure = chart(answer)));
    select();
    finishing.show();
  }
  return { element, show };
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

function downloads(anchor, card, page) {
  const offered = DOWNLOADS.filter(([format, , needs]) => card.answer[needs] && page.server.formats.includes(format));
  const item = ([format, label, , hint]) => ({ label, hint, pick: () => page.download(() => `answers/${card.answer.id}.${format}`, label) });
  menu(anchor, "Download", offered.map(item));
}
