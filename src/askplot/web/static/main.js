// The conversation: what happens when the visitor asks, judges, or adds a file.

import { answerCard, choiceButtons } from "./answer.js";
import * as api from "./api.js";
import { loadPlotly } from "./chart.js";
import { announce, byId, count, el, showAlert } from "./dom.js";
import { showTables } from "./tables.js";

const page = {
  server: null,
  ask: (question) => addTurn(question, () => api.ask(question)),
  reject: (answer, reason) =>
    addTurn(reason.trim() || `Try again: ${answer.question}`, () => api.reject(answer.id, reason)),
  approve: (answer) => alone(() => api.approve(answer.id)),
  removeFile: (name) => alone(async () => showData(await api.removeFile(name)), `Removing ${name}…`),
  async download(answer, format, button) {
    if (button.getAttribute("aria-disabled") === "true") return;
    button.setAttribute("aria-disabled", true);
    const slow = setTimeout(() => showProgress(`Preparing the ${button.textContent} file…`), 400);
    await api.download(answer.id, format).catch(report);
    clearTimeout(slow);
    showProgress("");
    button.removeAttribute("aria-disabled");
  },
};

const isBusy = () => document.body.hasAttribute("data-busy");

/** Do one thing at a time, as the server does for a conversation. Resolves to whether it was done. */
async function alone(work, progress = "") {
  if (isBusy()) return false;
  document.body.toggleAttribute("data-busy", true);
  showAlert("");
  showProgress(progress);
  try {
    await work();
    return true;
  } catch (error) {
    await report(error);
    return false;
  } finally {
    showProgress("");
    document.body.toggleAttribute("data-busy", false);
  }
}

async function report(error) {
  showAlert(error.ended ? `${error.message} A new one has begun.` : error.message);
  if (error.ended) await begin().catch((failure) => showAlert(failure.message));
}

function showProgress(text) {
  byId("progress").hidden = !text;
  byId("progress").textContent = text;
}

function addTurn(words, fetchAnswer) {
  return alone(async () => {
    const waiting = el("div", { class: "card" }, el("p", { class: "working", role: "status" }, "Working it out…"));
    const turn = appendTurn(words, waiting);
    if (document.activeElement.matches(".choices button")) turn.focus();
    byId("show-data").setAttribute("aria-expanded", false);
    byId("suggestions").hidden = true;
    turn.scrollIntoView();
    try {
      const answer = await fetchAnswer();
      waiting.replaceWith(answerCard(answer, page));
      turn.scrollIntoView();
      announce(answer.text);
    } catch (error) {
      turn.remove();
      showThreadState();
      throw error;
    }
  });
}

function appendTurn(words, card) {
  const turn = el("article", { class: "turn", tabindex: -1 }, el("h2", { class: "question" }, words), card);
  byId("thread").append(turn);
  showThreadState();
  return turn;
}

function showThreadState() {
  const hasTurns = byId("thread").hasChildNodes();
  byId("welcome").hidden = hasTurns;
  byId("start-over").hidden = !hasTurns;
  byId("suggestions").hidden = hasTurns || !byId("suggestions").querySelector("button");
  byId("question").placeholder = hasTurns ? "Follow up, or ask something else" : "Ask about your data";
}

function showData(data) {
  showTables(data, page);
  const { files, tables, suggestions } = data;
  const size = tables.length === 1 ? count(tables[0].rows, "row") : count(tables.length, "table");
  const read = files.length > 0 && `Read ${files.length === 1 ? files[0].name : count(files.length, "file")}: ${size}.`;
  const invitation = files.length === 0 && page.server.samples ? "Or try a question about the samples" : "Try a question";
  byId("suggestions-title").textContent = read ? `${read} Try a question, or type your own.` : invitation;
  byId("suggestions").lastElementChild.replaceChildren(...choiceButtons(suggestions, page));
  byId("suggestions").hidden = suggestions.length === 0 && !read;
  byId("drop-zone").hidden = files.length > 0 || page.server.upload_mb === 0;
  byId("suggestions").scrollIntoView({ block: "nearest" });
  if (read) announce(read);
}

function addFiles(files) {
  if (files.length === 0) return;
  if (isBusy()) return showAlert("askplot is still working. Add the files again in a moment.");
  alone(async () => {
    if (files.reduce((total, file) => total + file.size, 0) > page.server.upload_mb * 1e6) {
      throw new Error(`The upload is larger than the limit of ${page.server.upload_mb} MB.`);
    }
    // Files dropped on a conversation that has expired belong in a new one.
    await api.answers().catch((error) => (error.ended ? begin() : Promise.reject(error)));
    showData(await api.upload(files));
    byId("question").focus();
  }, `Reading ${files.length === 1 ? files[0].name : count(files.length, "file")}…`);
}

async function begin() {
  await api.startConversation();
  byId("thread").replaceChildren();
  showThreadState();
  showData(await api.tables());
}

async function resume() {
  showData(await api.tables()); // this waits for a question that was under way
  for (const { id, verdict } of await api.answers()) {
    const answer = await api.answer(id);
    appendTurn(answer.question, answerCard(answer, page, verdict));
  }
  byId("thread").lastElementChild?.scrollIntoView();
}

function showServer({ model, schema_only, upload_mb }) {
  const sent = schema_only ? "column names" : "parts of your data";
  byId("privacy").textContent = model ? `Questions and ${sent} are sent to ${model}` : "Your data is sent to no AI service";
  byId("privacy").classList.toggle("sends", Boolean(model));
  byId("accepted").append(`, up to ${upload_mb} MB`);
  for (const picker of document.querySelectorAll(".pick-files")) picker.hidden = upload_mb === 0;
}

byId("ask").addEventListener("submit", async (event) => {
  event.preventDefault();
  const box = byId("question");
  const question = box.value.trim();
  if (!question || isBusy()) return;
  box.value = "";
  if (!(await page.ask(question))) box.value ||= question;
});

byId("start-over").addEventListener("click", () =>
  alone(async () => {
    await api.startOver();
    byId("thread").replaceChildren();
    showThreadState();
    byId("question").focus();
  }),
);

byId("show-data").addEventListener("click", ({ target }) => {
  target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") === "false");
});
byId("alert").lastElementChild.addEventListener("click", () => showAlert(""));

for (const picker of document.querySelectorAll(".pick-files")) {
  picker.addEventListener("click", () => byId("picker").click());
}
byId("picker").addEventListener("change", ({ target }) => {
  addFiles([...target.files]);
  target.value = ""; // so that choosing the same file again is a change
});

const veil = byId("drop-veil");
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  veil.hidden = false;
});
veil.addEventListener("dragleave", (event) => (veil.hidden = !veil.contains(event.relatedTarget)));
addEventListener("drop", (event) => {
  veil.hidden = true;
  if (event.dataTransfer.files.length === 0) return;
  event.preventDefault();
  addFiles([...event.dataTransfer.files]);
});

alone(async () => {
  showServer((page.server = await api.about()));
  if (api.hasConversation()) await resume();
  else await begin();
  loadPlotly();
}, "Reading the tables…");
