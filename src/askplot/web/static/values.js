// Values as people read them. The CSV download has them exactly.

import { count, el } from "./dom.js";

const SHOWN_ROWS = 500;
const MOMENT = /^\d{4}-\d\d-\d\dT[\d:.]+$/;
const LABEL_NAME = /(^|[\W_])(year|id|zip|code|no)s?$/i;
const DECIMALS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

export function formatter(name, values, isLabel = LABEL_NAME.test(name)) {
  const present = values.filter((value) => value !== null);
  if (present.every((value) => typeof value === "number")) {
    if (isLabel && present.every(Number.isInteger)) return String;
    return (value) => (Math.abs(value) < 100 ? SMALL : DECIMALS).format(value);
  }
  if (present.every((value) => MOMENT.test(value))) {
    const wholeDays = present.every((value) => /T[0:.]+$/.test(value));
    return (value) => (wholeDays ? value.slice(0, 10) : value.slice(0, 19).replace("T", " "));
  }
  return (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));
}

export function valueTable(records) {
  if (records.length === 0) return [el("p", { class: "hint" }, "There are no rows.")];
  const rows = records.slice(0, SHOWN_ROWS);
  const columns = Object.keys(rows[0]).map((name) => {
    const values = rows.map((row) => row[name]);
    const style = values.some((value) => typeof value === "number") ? "number" : "";
    return { name, style, format: formatter(name, values) };
  });
  const cell = (value, { style, format }) =>
    value === null ? el("td", { class: `${style} empty` }, "–") : el("td", { class: style }, format(value));
  const table = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, columns.map(({ name, style }) => el("th", { scope: "col", class: style }, name)))),
    el("tbody", {}, rows.map((row) => el("tr", {}, columns.map((column) => cell(row[column.name], column))))),
  );
  const isCut = rows.length < records.length;
  return [
    el("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": "The numbers" }, table),
    el("p", { class: "hint" }, isCut ? `The first ${SHOWN_ROWS} rows. The CSV has them all.` : count(rows.length, "row")),
  ];
}
