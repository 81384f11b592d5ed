// One thing at a time, in the order asked for, as the server does for a conversation.

import { byId } from "./dom.js";

let last = Promise.resolve();
let waiting = 0;

export function showProgress(text) {
  byId("progress").hidden = !text;
  byId("progress").textContent = text;
}

export function inTurn(work, progress = "") {
  waiting++;
  document.body.toggleAttribute("data-busy", true);
  const done = last.then(async () => {
    if (progress) showProgress(progress);
    try {
      return await work();
    } finally {
      if (progress) showProgress("");
      document.body.toggleAttribute("data-busy", --waiting > 0);
    }
  });
  last = done.catch(() => {});
  return done;
}

export const whenIdle = () => last;
