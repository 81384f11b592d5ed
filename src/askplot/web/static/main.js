// The conversation: what happens when the visitor asks, judges, corrects or adds a file.

import { answerCard, choiceButtons } from "./answer.js";
import * as api from "./api.js";
import { loadPlotly } from "./chart.js";
import { hideCompletions } from "./completing.js";
import { announce, byId, count, el, fill, showAlert } from "./dom.js";
import { acceptFiles } from "./files.js";
import { wholeForm } from "./forms.js";
import { showKept } from "./kept.js";
import { agreed, dialog } from "./layers.js";
import { isPinned, loadReport, showReport, togglePin } from "./report.js";
import { showTables, showWords } from "./tables.js";
import { inTurn, showProgress, whenIdle } from "./work.js";

let cards = [];
let isAsking = false;

const page = {
  server: null,
  files: [],
  inTurn,
  attempt,
  begin,
  isLast: (card) => card === cards.at(-1),
  isPinned: (card) => isPinned(card.answer.key),
  focusQuestion: () => byId("question").focus({ preventScroll: true }),
  showStates: () => cards.forEach((card) => card.showState()),
  open: (id) => attempt(() => (id ? resume(id) : begin()), "Opening…").then(page.focusQuestion),

  ask: (question, { lesson, insteadOf } = {}) =>
    addTurn(question, async () => {
      const answer = await api.ask(question, insteadOf?.answer.id);
      if (lesson) await api.teach(lesson).catch(report);
      return answer;
    }),
  reject: (card, reason) => addTurn(reason.trim() || `Try again: ${card.answer.question}`, () => api.reject(card.answer.id, reason)),
  approve: (card) => attempt(() => api.approve(card.answer.id).then(showVerdicts)),
  pin: (card) => attempt(() => togglePin(card.answer.key).then(page.showStates)),
  forget: (word) => attempt(async () => (showWords(await api.forget(word), page), byId("teach").focus())),

  async removeFile(name) {
    const consequence = "Its answers stay, but can't be edited or followed up. Your own copy of the file is not touched.";
    if (!(await agreed(`Remove ${name}?`, consequence, "Remove"))) return;
    attempt(async () => page.filesChanged(await api.removeFile(name)), `Removing ${name}…`);
  },
  async filesChanged(data) {
    showData(data);
    showWords(await api.words(), page);
    const now = cards.length > 0 ? await api.cards() : [];
    for (const card of cards) card.show(now.find(({ key }) => key === card.answer.key) ?? card.answer);
    page.focusQuestion();
  },

  correct: (target, title, card = cards.at(-1)) =>
    formDialog(title, target, "Apply", async (values, box) => {
      await corrected(target, values, card);
      box.close();
      const name = [target.table, target.column].filter(Boolean).join(".");
      [...document.querySelectorAll("[data-focus]")].find((each) => each.dataset.focus === name)?.focus();
    }),
  async remedy(card, { values }) {
    const target = { slot: "table", table: card.answer.controls.tables[0] };
    if (!values) return page.correct(target, `How ${target.table} is read`, card);
    await corrected(target, values, card).catch(report);
    card.element.parentElement.focus({ preventScroll: true });
  },

  /** `path` is worked out once the changes under way are done, so that the file has them. */
  async download(path, label) {
    await whenIdle();
    const slow = setTimeout(() => showProgress(`Preparing the ${label}…`), 400);
    await api.download(path()).catch(report);
    clearTimeout(slow);
    showProgress("");
  },
};

/** Resolves to whether the work was done. A failure is shown above the question box. */
function attempt(work, progress) {
  return inTurn(async () => {
    showAlert("");
    try {
      await work();
      return true;
    } catch (error) {
      await report(error);
      return false;
    }
  }, progress);
}

async function report(error) {
  showAlert(error.ended ? `${error.message} A new one has begun.` : error.message);
  if (error.ended) await begin().catch((failure) => showAlert(failure.message));
}

function formDialog(title, target, verb, apply) {
  return attempt(async () => {
    const describe = (values) => api.form(target, values);
    const box = dialog(title, wholeForm(await describe({}), { describe, verb, apply: (values) => apply(values, box) }));
  });
}

/** The card is drawn again from the corrected table. If it no longer fits, the correction still stands. */
async function corrected(target, values, card) {
  showData(await inTurn(() => api.change(target, values), "Reading the table again…"), { quietly: true });
  if (!card?.answer.controls?.tables.includes(target.table)) return;
  await card.change({ slot: "again" }).catch(({ message }) => showAlert(`The last answer was left as it was. ${message}`));
}

async function addTurn(words, fetchAnswer) {
  if (isAsking) return false;
  isAsking = true;
  const origin = document.activeElement;
  const done = await attempt(async () => {
    const turn = appendTurn(words, el("div", { class: "card" }, el("p", { class: "working", role: "status" }, "Working it out…")));
    if (origin !== byId("question")) turn.focus({ preventScroll: true });
    byId("show-data").setAttribute("aria-expanded", false);
    turn.scrollIntoView();
    try {
      showAnswer(await fetchAnswer(), turn);
    } catch (error) {
      turn.remove();
      showThreadState();
      origin.focus();
      throw error;
    }
    await showVerdicts();
    showWords(await api.words(), page); // a word can be taught in passing
  });
  isAsking = false;
  return done;
}

function appendTurn(words, content) {
  const turn = el("article", { class: "turn", tabindex: -1 }, words && el("h2", { class: "question" }, words), content);
  byId("thread").append(turn);
  showThreadState();
  return turn;
}

function addCard(answer, turn = appendTurn(answer.words, el("div"))) {
  cards.push(answerCard(answer, page));
  turn.lastElementChild.replaceWith(cards.at(-1).element);
  for (const card of cards.slice(-2)) card.showReading(); // only the last follow-up can be undone
  return turn;
}

function showAnswer(answer, turn) {
  turn = addCard(answer, turn);
  turn.scrollIntoView();
  announce(answer.text);
  return turn;
}

async function showVerdicts() {
  const verdicts = new Map((await api.verdicts()).map(({ id, verdict }) => [id, verdict]));
  for (const card of cards) {
    const verdict = verdicts.get(card.answer.id) ?? null;
    if (verdict === card.answer.verdict) continue;
    card.answer.verdict = verdict;
    card.showState();
  }
}

function showThreadState() {
  const hasTurns = byId("thread").hasChildNodes();
  byId("welcome").hidden = hasTurns;
  byId("start-over").hidden = !hasTurns;
  byId("suggestions").hidden = hasTurns || !byId("suggestions").querySelector("button");
  byId("question").placeholder = hasTurns ? "Follow up, or ask something else" : "Ask about your data";
}

function showData(data, { quietly = false } = {}) {
  showTables(data, page);
  const { files, suggestions } = data;
  const tables = data.tables.filter((table) => table.primary);
  page.files = files;
  const size = tables.length === 1 ? count(tables[0].rows, "row") : count(tables.length, "table");
  const read = files.length > 0 && `Read ${files.length === 1 ? files[0].name : count(files.length, "file")}: ${size}.`;
  const invitation = files.length === 0 && page.server.samples ? "Or try a question about the samples" : "Try a question";
  byId("suggestions-title").textContent = read ? `${read} Try a question, or type your own.` : invitation;
  fill(byId("suggestions").lastElementChild, choiceButtons(suggestions, page));
  byId("drop-zone").hidden = files.length > 0 || page.server.upload_mb === 0;
  if (quietly) return;
  byId("suggestions").hidden = suggestions.length === 0 && !read;
  byId("suggestions").scrollIntoView({ block: "nearest" });
  if (read) announce(read);
}

async function begin() {
  await api.start();
  await resume(api.current());
}

async function resume(id) {
  api.open(id);
  cards = [];
  fill(byId("thread"));
  showData(await api.tables()); // this waits for a question that was under way
  await loadReport();
  for (const answer of await api.cards()) addCard(answer);
  showWords(await api.words(), page);
  showThreadState();
  byId("thread").lastElementChild?.scrollIntoView();
}

function showServer({ model, schema_only, upload_mb, keep_mb, idle_minutes }) {
  const sent = schema_only ? "column names" : "parts of your data";
  byId("privacy").textContent = model ? `Questions and ${sent} are sent to ${model}` : "Your data is sent to no AI service";
  byId("privacy").classList.toggle("sends", Boolean(model));
  byId("accepted").append(`, up to ${upload_mb} MB`);
  for (const picker of document.querySelectorAll(".pick-files")) picker.hidden = upload_mb === 0;
  const idle = idle_minutes >= 120 ? count(Math.round(idle_minutes / 60), "hour") : count(idle_minutes ?? 0, "minute");
  const lost = `Nothing is kept here. Your files, answers and words are lost when you close this tab, or after ${idle} without use. Download what you need.`;
  byId("keeping").textContent = byId("not-kept").textContent = keep_mb ? "Your files, answers and words are kept on this computer." : lost;
  byId("not-kept").hidden = Boolean(keep_mb);
  byId("show-kept").hidden = !keep_mb;
}

const onClick = (id, listener) => byId(id).addEventListener("click", listener);

byId("ask").addEventListener("submit", async (event) => {
  event.preventDefault();
  const box = byId("question");
  const question = box.value.trim();
  if (!question || isAsking) return;
  box.value = "";
  box.focus();
  hideCompletions();
  if (!(await page.ask(question))) box.value ||= question;
});

onClick("build", () =>
  formDialog("Build a chart", { slot: "start" }, "Draw", async (values, box) => {
    const answer = await inTurn(() => api.change({ slot: "start" }, values));
    box.close();
    showAnswer(answer).focus({ preventScroll: true });
  }),
);

onClick("teach", () => {
  const text = (name, label, hint) => ({ type: "text", name, label, hint, value: "", section: "" });
  const described = [text("word", "When I say", ""), text("meaning", "I mean", "A column, a value, or a formula such as price times units")];
  const apply = async (lesson) => (showWords(await inTurn(() => api.teach(lesson)), page), box.close());
  const box = dialog("Teach a word", wholeForm(described, { apply, verb: "Remember" }));
});

onClick("start-over", async () => {
  if (!(await agreed("Start over?", "These questions and answers are deleted, with their pins. Your files stay.", "Delete them"))) return;
  await attempt(async () => (await api.startOver(), resume(api.current())));
  page.focusQuestion();
});

onClick("show-kept", () => attempt(() => showKept(page)));
onClick("show-report", () => attempt(() => showReport(page)));
onClick("show-data", ({ target }) => target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") === "false"));
byId("alert").lastElementChild.addEventListener("click", () => (showAlert(""), page.focusQuestion()));
acceptFiles(page);

attempt(async () => {
  showServer((page.server = await api.about()));
  const kept = page.server.keep_mb && !api.current() ? await api.conversations() : [];
  const id = api.current() ?? kept.find((each) => each.same_data)?.id;
  await (id ? resume(id) : begin());
  loadPlotly();
}, "Reading the tables…");
