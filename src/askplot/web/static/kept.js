// The list of kept conversations.

import * as api from "./api.js";
import { button, count, el, fill, size } from "./dom.js";
import { agreed, dialog } from "./layers.js";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export async function showKept(page) {
  const [list, room] = [el("ul", { class: "rows" }), el("p", { class: "hint" })];
  const go = (id) => (box.close(), page.open(id));
  const fresh = button("New conversation", () => go(null), { class: "primary" });

  function item({ id, title, files, answers, bytes, changed, same_data }) {
    const name = title || files[0] || "A chart";
    const facts = [changed && WHEN.format(new Date(changed)), count(answers, "answer"), files.join(", ") || (!same_data && "about other tables"), size(bytes)];
    const about = el("span", { class: "hint" }, facts.filter(Boolean).join(" · "));
    async function remove() {
      const lost = `Its answers${files.length > 0 ? " and askplot's copies of its files" : ""} are deleted for good.`;
      if (!(await agreed(`Delete “${name}”?`, lost, "Delete"))) return;
      await page.attempt(() => api.end(id));
      if (id === api.current()) await page.open(null);
      await show();
      fresh.focus();
    }
    const open = el("button", { type: "button", class: "row", "aria-current": id === api.current(), onclick: () => go(id) }, name, about);
    return el("li", {}, open, button("Delete", remove, { class: "quiet", "aria-label": `Delete ${name}` }));
  }
  async function show() {
    const kept = await api.conversations();
    fill(list, kept.map(item));
    const used = size(kept.reduce((total, { bytes }) => total + bytes, 0));
    room.textContent = kept.length > 0 ? `Kept on this computer: ${used} of ${page.server.keep_mb.toLocaleString("en")} MB.` : "Nothing is kept yet.";
  }
  await show();
  const box = dialog("Conversations", list, el("div", { class: "actions apart" }, room, fresh));
}
