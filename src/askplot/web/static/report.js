// The answers that are pinned to the report, in order.

import * as api from "./api.js";
import { button, byId, el, fill } from "./dom.js";
import { dialog } from "./layers.js";

let report = { title: "", pins: [] }; // each pin is {key, title}

const keys = () => report.pins.map(({ key }) => key);
export const isPinned = (key) => keys().includes(key);

function keep(now) {
  report = now;
  byId("show-report").hidden = report.pins.length === 0;
  byId("show-report").textContent = `Report (${report.pins.length})`;
}

export const loadReport = async () => keep(await api.report());

export const togglePin = async (key) =>
  keep(await api.setReport(report.title, isPinned(key) ? keys().filter((each) => each !== key) : [...keys(), key]));

export async function showReport(page) {
  await loadReport();
  const list = el("ol", { class: "rows" });
  const save = (order) => page.attempt(async () => keep(await api.setReport(title.value, order())));
  const title = el("input", { id: "report-title", maxlength: 300, placeholder: "Report", onchange: () => save(keys) });
  title.value = report.title;

  async function rearrange(key, step, action) {
    await save(() => {
      const others = keys().filter((each) => each !== key);
      return step ? others.toSpliced(Math.max(keys().indexOf(key) + step, 0), 0, key) : others;
    });
    page.showStates();
    if (report.pins.length === 0) return box.close(), page.focusQuestion();
    show();
    (list.querySelector(`[data-action="${action}-${key}"]`) ?? title).focus();
  }
  function item({ key, title }) {
    const action = (sign, verb, step) =>
      button(sign, () => rearrange(key, step, verb), { class: "quiet", title: verb, "aria-label": `${verb}: ${title}`, "data-action": `${verb}-${key}` });
    return el("li", {}, el("span", { class: "row" }, title), action("↑", "Move up", -1), action("↓", "Move down", 1), action("×", "Unpin", 0));
  }
  const show = () => fill(list, report.pins.map(item));
  const formats = [["html", "Web page"], page.server.formats.includes("pdf") && ["pdf", "PDF"], ["yaml", "Report file"]].filter(Boolean);
  const download = ([format, label]) => button(label, () => (box.close(), page.download(() => `page/report.${format}`, label)));
  show();
  const box = dialog(
    "Report",
    el("div", { class: "field" }, el("label", { for: "report-title" }, "Title"), title),
    list,
    el("div", { class: "actions", role: "group", "aria-label": "Download" }, el("span", { class: "hint" }, "Download"), formats.map(download)),
    el("p", { class: "hint" }, "With the report file, askplot can make this report again from newer data."),
  );
}
