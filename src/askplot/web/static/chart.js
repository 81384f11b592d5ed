// Each chart is drawn in a sandboxed frame, when it comes into view.

import * as api from "./api.js";
import { el } from "./dom.js";

const MAX_FRAMES = 5; // each holds its own Plotly, and a browser has few WebGL contexts
const frames = new Set(); // the least recently seen first
const answers = new WeakMap();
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

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    const frame = target.querySelector("iframe") ?? addFrame(target, answers.get(target));
    frames.delete(frame);
    frames.add(frame);
  }
  for (const frame of [...frames].slice(0, -MAX_FRAMES)) {
    frames.delete(frame);
    frame.remove();
  }
});

function addFrame(holder, { id, figure, text }) {
  async function onload() {
    try {
      const isMap = figure.data.some(({ type }) => type === "choropleth" || type === "scattergeo");
      const [code, outlines] = await Promise.all([loadPlotly(), isMap ? api.outlines(id) : {}]);
      frame.contentWindow?.postMessage({ plotly: code, figure, outlines, description: text }, "*");
    } catch (error) {
      showProblem(holder, error.message);
    }
  }
  const frame = el("iframe", { src: "chart", title: `Chart: ${text}`, onload });
  holder.replaceChildren(frame, el("p", { class: "working" }, "Drawing…"));
  return frame;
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
  holder.querySelector(".working")?.remove();
});
