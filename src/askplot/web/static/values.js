// Values as people read them. The CSV download has them exactly.

import { count, el } from "./dom.js";

const SHOWN_ROWS = 500;
const MOMENT = /^\d{4}-\d\d-\d\d(T[\d:.]+)?$/;
const LABEL_NAME = /(^|[\W_])(year|id|zip|code|no)s?$/i;
const DECIMALS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** `format` is one of a plan's formats. */
export function formatter(values, format) {
  const present = values.filter((value) => value !== null);
  if (present.every((value) => typeof value === "number")) {
    if (["plain", "year"].includes(format) && present.every(Number.isInteger)) return String;
    return (value) => (Math.abs(value) < 100 ? SMALL : DECIMALS).format(value);
  }
  if (present.every((value) => MOMENT.test(value))) {
    const wholeDays = present.every((value) => !/T.*[1-9]/.test(value));
    const length = wholeDays ? ({ year: 4, month: 7 }[format] ?? 10) : 19;
    return (value) => value.slice(0, length).replace("T", " ");
  }
  return (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));
}

export function valueTable(records, formats = {}) {
  if (records.length === 0) return [el("p", { class: "hint" }, "There are no rows.")];
  const rows = records.slice(0, SHOWN_ROWS);
  // JavaScript lists keys such as "2024" first, but a pivot's years belong after its labels.
  const names = Object.keys(rows[0]).sort((a, b) => /^\d+$/.test(a) - /^\d+$/.test(b));
  const columns = names.map((name) => {
    const values = rows.map((row) => row[name]);
    const style = values.some((value) => typeof value === "number") ? "number" : "";
    return { name, style, format: formatter(values, formats[name] ?? (LABEL_NAME.test(name) && "plain")) };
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
