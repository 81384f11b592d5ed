// The data panel: the visitor's files, and what was understood of each table.

import { button, byId, count, el, noteList } from "./dom.js";
import { formatter } from "./values.js";

const ROLES = { measure: "number", category: "category", time: "time", place: "place", identifier: "ID", text: "text" };

export function showTables({ files, tables }, server, remove) {
  byId("files").replaceChildren(...files.map((file) => fileItem(file, remove)));
  byId("data-hint").textContent = hint(files, server);
  byId("tables").replaceChildren(...tables.map((table, position) => tableSummary(table, position === 0)));
}

function hint(files, server) {
  if (files.length > 0 || server.upload_mb === 0) return "This is how askplot read it.";
  return `These ${server.samples ? "sample " : ""}tables are here until you add files of your own.`;
}

function fileItem({ name, bytes }, remove) {
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  const label = { class: "quiet asks", "aria-label": `Remove ${name}`, title: "Remove" };
  return el("li", {}, el("span", {}, name), el("span", { class: "hint" }, size), button("×", () => remove(name), label));
}

function tableSummary(table, open) {
  const size = `${count(table.rows, "row")}, ${count(table.columns.length, "column")}`;
  const about = table.description || table.title;
  return el(
    "details",
    { class: "table-summary", ...(open && { open: "" }) },
    el("summary", {}, table.name, el("span", { class: "hint" }, size)),
    about && el("p", {}, about),
    table.sampled && el("p", { class: "hint" }, "These ranges and examples come from a sample. Answers use every row."),
    noteList(table.notes),
    el("ul", { class: "columns", "aria-label": `Columns of ${table.name}` }, table.columns.map(columnItem)),
  );
}

function columnItem(column) {
  const facts = [valuesOf(column), column.nulls > 0 && column.count > 0 && `${column.nulls.toLocaleString("en")} empty`];
  const line = facts.filter(Boolean).join(" · ");
  return el(
    "li",
    { title: [column.description, line].filter(Boolean).join("\n") },
    el("span", {}, column.name),
    el("span", { class: `role ${column.role}` }, ROLES[column.role]),
    el("span", { class: "hint" }, line),
  );
}

function valuesOf({ name, count, minimum, maximum, common, distinct, unit, role, type }) {
  if (count === 0) return "All empty";
  if (minimum === null || type === "boolean") {
    const examples = common.slice(0, 3).map(({ value }) => value).join(", ");
    return distinct > 3 ? `${distinct.toLocaleString("en")} values${examples && `: ${examples}…`}` : examples;
  }
  const format = formatter(name, [minimum, maximum], role !== "measure");
  const range = minimum === maximum ? format(minimum) : `${format(minimum)} to ${format(maximum)}`;
  return unit ? `${range} (${unit})` : range;
}
