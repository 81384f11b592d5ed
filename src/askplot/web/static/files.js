// Adding files: by the picker or by dropping them.

import * as api from "./api.js";
import { byId, count, showAlert } from "./dom.js";
import { agreed } from "./layers.js";

/** Together if possible, since a dictionary needs its table. Otherwise one by one, so that the good ones are kept. */
async function upload(files) {
  try {
    return await api.upload(files);
  } catch (error) {
    if (files.length === 1 || error.ended) throw error;
  }
  const describes = ({ name }) => /\.(ya?ml|geojson)$/i.test(name);
  const refused = [];
  for (const file of files.toSorted((one, other) => describes(one) - describes(other))) {
    await api.upload([file]).catch(({ message }) => refused.push(message.includes(file.name) ? message : `${file.name}: ${message}`));
  }
  if (refused.length > 0) showAlert(`${refused.join(" ")}${refused.length < files.length ? " The rest were added." : ""}`);
  return api.tables();
}

export function acceptFiles(page) {
  async function add(files) {
    const namesakes = files.filter(({ name }) => page.files.some((file) => file.name === name));
    const names = namesakes.map(({ name }) => name).join(", ");
    const consequence = "The new file takes its place, and your corrections to it are dropped. Earlier answers stay as they are.";
    if (names && !(await agreed(`Replace ${names}?`, consequence, "Replace"))) files = files.filter((file) => !namesakes.includes(file));
    if (files.length === 0) return;
    page.attempt(async () => {
      if (files.reduce((total, file) => total + file.size, 0) > page.server.upload_mb * 1e6) {
        throw new Error(`The upload is larger than the limit of ${page.server.upload_mb} MB.`);
      }
      // Files dropped on a conversation that has expired belong in a new one.
      await api.verdicts().catch((error) => (error.ended ? page.begin() : Promise.reject(error)));
      await page.filesChanged(await upload(files));
    }, `Reading ${files.length === 1 ? files[0].name : count(files.length, "file")}…`);
  }

  for (const picker of document.querySelectorAll(".pick-files")) picker.addEventListener("click", () => byId("picker").click());
  byId("picker").addEventListener("change", ({ target }) => {
    add([...target.files]);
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
    add([...event.dataTransfer.files]);
  });
}
