// The data panel: the visitor's files, and what was understood of each table.

import { choiceButtons } from "./answer.js";
import { button, byId, count, el, noteList } from "./dom.js";
import { formatter } from "./values.js";

const ROLES = { measure: "number", category: "category", time: "time", place: "place", identifier: "ID", text: "text" };

export function showTables({ files, tables }, page) {
  byId("files").replaceChildren(...files.map((file) => fileItem(file, page.removeFile)));
  byId("data-hint").textContent = hint(files, page.server);
  byId("tables").replaceChildren(...tables.map((table) => tableSummary(table, tables.length === 1, page)));
}

function hint(files, server) {
  if (files.length > 0 || server.upload_mb === 0) return "This is how askplot read it.";
  return `These ${server.samples ? "sample " : ""}tables are here until you add files of your own.`;
}

function fileItem({ name, bytes }, remove) {
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  const label = { class: "quiet asks", "aria-label": `Remove ${name}`, title: "Remove" };
  return el("li", {}, el("span", { title: name }, name), el("span", { class: "hint" }, size), button("×", () => remove(name), label));
}

function tableSummary(table, open, page) {
  const size = `${count(table.rows, "row")}, ${count(table.columns.length, "column")}`;
  const about = table.description || table.title;
  return el(
    "details",
    { class: "table-summary", ...(open && { open: "" }) },
    el("summary", {}, table.name, [size, about].map((line) => line && el("span", { class: "hint" }, line))),
    table.sampled && el("p", { class: "hint" }, "These ranges and examples come from a sample. Answers use every row."),
    noteList(table.notes),
    el("ul", { class: "columns", "aria-label": `Columns of ${table.name}` }, table.columns.map(columnItem)),
    el("div", { class: "choices" }, choiceButtons(table.questions.slice(0, 3), page)),
  );
}

function columnItem(column) {
  const line = valuesOf(column);
  return el(
    "li",
    { title: [column.description, line].filter(Boolean).join("\n") },
    el("span", {}, column.name),
    el("span", { class: `role ${column.role}` }, ROLES[column.role]),
    el("span", { class: "hint" }, line),
    column.nulls > 0 && el("span", { class: "hint empties" }, `${column.nulls.toLocaleString("en")} empty`),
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
