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
export const hasConversation = () => sessionStorage.getItem("conversation") !== null;

export async function startConversation() {
  sessionStorage.setItem("conversation", (await json(request("POST", "conversations"))).id);
}

export function upload(files) {
  const form = new FormData();
  for (const file of files) form.append("files", file);
  return json(inConversation("POST", "files", form));
}

export const tables = () => json(inConversation("GET", "tables"));
export const removeFile = (name) => json(inConversation("DELETE", `files/${encodeURIComponent(name)}`));
export const ask = (question) => json(inConversation("POST", "answers", { question }));
export const answers = () => json(inConversation("GET", "answers"));
export const answer = (id) => json(inConversation("GET", `answers/${id}.json`));
export const outlines = (id) => json(inConversation("GET", `answers/${id}/outlines`));
export const startOver = () => inConversation("DELETE", "answers");
export const approve = (id) => inConversation("POST", `answers/${id}/approve`);
export const reject = (id, reason) => json(inConversation("POST", `answers/${id}/reject`, { reason }));

export async function download(id, format) {
  const response = await inConversation("GET", `answers/${id}.${format}`);
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
