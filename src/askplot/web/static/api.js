// The JSON API. The conversation's id and the token live as long as the tab does, and no cookie is set.

import { byId } from "./dom.js";

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.ended = status === 410;
  }
}

async function request(method, path, body) {
  const token = sessionStorage.getItem("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const isJson = body && !(body instanceof FormData);
  if (isJson) headers["Content-Type"] = "application/json";
  const response = await fetch(`api/${path}`, { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(() => {
    throw new ApiError("askplot can't be reached. Check that it is still running, then try again.");
  });
  if (response.status === 401) {
    sessionStorage.setItem("token", await askForToken(Boolean(token)));
    return request(method, path, body);
  }
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({}));
    throw new ApiError(detail ?? `The server failed with status ${response.status}.`, response.status);
  }
  return response;
}

function askForToken(refused) {
  byId("token-hint").textContent = refused ? "That token isn't right. Try again." : "Whoever started askplot has it.";
  byId("token").value = "";
  byId("token-dialog").showModal();
  return new Promise((resolve) => {
    byId("token-dialog").addEventListener("close", () => resolve(byId("token").value.trim()), { once: true });
  });
}

const json = async (pending) => (await pending).json();
const inConversation = (method, path, body) =>
  request(method, `conversations/${sessionStorage.getItem("conversation")}/${path}`, body);

export const about = () => json(request("GET", "server"));
export const current = () => sessionStorage.getItem("conversation");
export const open = (id) => sessionStorage.setItem("conversation", id);
export const start = async () => open((await json(request("POST", "conversations"))).id);
export const conversations = () => json(request("GET", "conversations"));
export const end = (id) => request("DELETE", `conversations/${id}`);

export function upload(files) {
  const form = new FormData();
  for (const file of files) form.append("files", file);
  return json(inConversation("POST", "files", form));
}

export const tables = () => json(inConversation("GET", "tables"));
export const removeFile = (name) => json(inConversation("DELETE", `files/${encodeURIComponent(name)}`));
export const complete = (text) => json(inConversation("GET", `completions?${new URLSearchParams({ text })}`));
export const words = () => json(inConversation("GET", "words"));
export const teach = (lesson) => json(inConversation("POST", "words", lesson));
export const forget = (word) => json(inConversation("DELETE", `words/${encodeURIComponent(word)}`));
export const verdicts = () => json(inConversation("GET", "answers"));
export const alternatives = (id) => json(inConversation("GET", `answers/${id}/alternatives`));
export const outlines = (id) => json(inConversation("GET", `answers/${id}/outlines`));
export const startOver = () => inConversation("DELETE", "answers");
export const approve = (id) => inConversation("POST", `answers/${id}/approve`);

export const cards = () => json(inConversation("GET", "page/cards"));
export const ask = (question, instead_of) => json(inConversation("POST", "page/cards", { question, instead_of }));
export const reject = (id, reason) => json(inConversation("POST", `page/cards/${id}/reject`, { reason }));
export const undo = (id) => json(inConversation("POST", `page/cards/${id}/undo`));
export const form = (target, values) => json(inConversation("POST", "page/forms", { target, values }));
export const change = (target, values, remove) => json(inConversation("POST", "page/changes", { target, values, remove }));
export const report = () => json(inConversation("GET", "page/report"));
export const setReport = (title, pins) => json(inConversation("PUT", "page/report", { title, pins }));

export async function download(path) {
  const response = await inConversation("GET", path);
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
