// Each chart is drawn in a sandboxed frame, when it comes into view.

import * as api from "./api.js";
import { el } from "./dom.js";

const MAX_FRAMES = 5; // each holds its own Plotly, and a browser has few WebGL contexts
const frames = new Set(); // the least recently seen first
const answers = new WeakMap();
const loaded = new WeakSet(); // the frames that have Plotly
let plotly;

/** Starts the download, so that it is here by the time of the first chart. */
export function loadPlotly() {
  plotly ??= fetch("plotly.js").then((response) => response.text());
  plotly.catch(() => (plotly = undefined));
  return plotly;
}

export function chart(answer) {
  const holder = el("div", { class: "figure" });
  holder.style.height = `${answer.figure.layout.height ?? 450}px`;
  answers.set(holder, answer);
  watcher.observe(holder);
  return holder;
}

/** In the frame that is already there, which is far quicker than a new one. */
export function redraw(holder, answer) {
  answers.set(holder, answer);
  const frame = holder.querySelector("iframe");
  if (frame && loaded.has(frame)) send(holder, frame);
  watcher.observe(holder);
}

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    const frame = target.querySelector("iframe") ?? addFrame(target);
    frames.delete(frame);
    frames.add(frame);
  }
  for (const frame of [...frames].slice(0, -MAX_FRAMES)) {
    frames.delete(frame);
    frame.remove();
  }
});

// The frame is no tab stop: its toolbar would add several, and the Table tab has the numbers.
function addFrame(holder) {
  const frame = el("iframe", { src: "chart", tabindex: -1, title: "Chart", onload: () => send(holder, frame, true) });
  holder.replaceChildren(frame, el("p", { class: "working" }, "Drawing…"));
  return frame;
}

async function send(holder, frame, isNew = false) {
  try {
    const code = isNew ? await loadPlotly() : null;
    const { id, figure, text } = answers.get(holder);
    const isMap = figure.data.some(({ type }) => type === "choropleth" || type === "scattergeo");
    const outlines = isMap ? await api.outlines(id) : {};
    if (answers.get(holder).id !== id) return isNew && send(holder, frame, true);
    frame.title = `Chart: ${text}`;
    frame.contentWindow?.postMessage({ plotly: code, id, figure, outlines, description: text }, "*");
    loaded.add(frame);
  } catch (error) {
    showProblem(holder, error.message);
  }
}

function showProblem(holder, problem) {
  holder.style.height = "";
  holder.replaceChildren(el("p", { class: "alert" }, `The chart couldn't be drawn, but the table has its numbers. ${problem}`));
  watcher.unobserve(holder);
}

addEventListener("message", ({ source, data }) => {
  const holder = [...frames].find((frame) => frame.contentWindow === source)?.parentElement;
  if (!holder) return;
  if (data.problem) return showProblem(holder, data.problem);
  holder.style.height = `${Number(data.height)}px`;
  holder.dataset.drawn = data.id;
  holder.querySelector(".working")?.remove();
});
