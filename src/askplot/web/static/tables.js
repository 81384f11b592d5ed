// The data panel: the visitor's files, what was understood of each table, and the taught words.

import { choiceButtons } from "./answer.js";
import { button, byId, count, el, fill, noteList, size } from "./dom.js";
import { formatter } from "./values.js";

const ROLES = { measure: "number", category: "category", time: "time", place: "place", identifier: "ID", text: "text" };

export function showTables({ files, tables }, page) {
  const wasOpen = new Set([...byId("tables").querySelectorAll("details[open]")].map((each) => each.dataset.name));
  const main = tables.filter((table) => table.primary);
  const isOpen = (table) => wasOpen.has(table.name) || (main.length === 1 && table.primary);
  fill(byId("files"), files.map((file) => fileItem(file, page.removeFile)));
  byId("data-hint").textContent = hint(files, page.server);
  const inOrder = [...main, ...tables.filter((table) => !table.primary)];
  fill(byId("tables"), inOrder.map((table) => tableSummary(table, isOpen(table), page)));
}

export function showWords(words, page) {
  const item = ({ word, meaning }) =>
    el("li", {}, el("span", { title: meaning }, `“${word}” is ${meaning}`), remover(`Forget ${word}`, () => page.forget(word)));
  fill(byId("words"), words.map(item));
}

function hint(files, server) {
  if (files.length > 0 || server.upload_mb === 0) return "Choose a column to correct it.";
  return `These ${server.samples ? "sample " : ""}tables are here until you add files of your own.`;
}

const remover = (label, remove) => button("×", remove, { class: "quiet", "aria-label": label, title: label });

function fileItem({ name, bytes }, remove) {
  const named = el("span", { title: name }, name);
  return el("li", {}, named, el("span", { class: "hint" }, size(bytes)), remover(`Remove ${name}`, () => remove(name)));
}

function tableSummary(table, open, page) {
  const extent = `${count(table.rows, "row")}, ${count(table.columns.length, "column")}`;
  const about = table.description || table.title;
  const correct = () => page.correct({ slot: "table", table: table.name }, `How ${table.name} is read`);
  return el(
    "details",
    { class: "table-summary", "data-name": table.name, ...(open && { open: "" }) },
    el("summary", {}, table.name, [extent, about].map((line) => line && el("span", { class: "hint" }, line))),
    table.sampled && el("p", { class: "hint" }, "These ranges and examples come from a sample. Answers use every row."),
    noteList(table.notes),
    table.correctable && button("How it is read", correct, { class: "link", "data-focus": table.name }),
    el("ul", { class: "columns", "aria-label": `Columns of ${table.name}` }, table.columns.map((each) => columnItem(table, each, page))),
    el("div", { class: "choices" }, choiceButtons(table.questions.slice(0, 3), page)),
  );
}

function columnItem(table, column, page) {
  const line = valuesOf(column);
  const onclick = () => page.correct({ slot: "column", table: table.name, column: column.name }, column.name);
  const title = [column.description, line].filter(Boolean).join("\n");
  return el(
    "li",
    {},
    el(
      "button",
      { type: "button", title, onclick, "data-focus": `${table.name}.${column.name}` },
      el("span", {}, column.name),
      el("span", { class: `role ${column.role}` }, ROLES[column.role]),
      el("span", { class: "hint" }, line),
      column.nulls > 0 && el("span", { class: "hint empties" }, `${column.nulls.toLocaleString("en")} empty`),
    ),
  );
}

function valuesOf({ count, minimum, maximum, common, distinct, unit, role, type }) {
  if (count === 0) return "No values";
  if (minimum === null || type === "boolean") {
    const examples = common.slice(0, 3).map(({ value }) => value).join(", ");
    return distinct > 3 ? `${distinct.toLocaleString("en")} values${examples && `: ${examples}…`}` : examples;
  }
  const format = formatter([minimum, maximum], role === "measure" ? "number" : "plain");
  const range = minimum === maximum ? format(minimum) : `${format(minimum)} to ${format(maximum)}`;
  return unit ? `${range} (${unit})` : range;
}
