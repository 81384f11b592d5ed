// Runs inside a chart's frame, which can load nothing: the page hands it Plotly, each figure and any outlines.

let drawing = Promise.resolve();

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  drawing = drawing.then(() => draw(data)).catch((error) => parent.postMessage({ problem: String(error) }, "*"));
});

async function draw({ plotly, id, figure, outlines, description }) {
  const old = document.querySelector("body > [role=figure]"); // it stays in view until the new one is whole
  const element = document.body.appendChild(document.createElement("div"));
  window.PlotlyGeoAssets ??= { topojson: {} };
  Object.assign(window.PlotlyGeoAssets.topojson, outlines);
  if (plotly) (0, eval)(plotly);
  await drawFigure(element, figure, description);
  if (old) {
    Plotly.purge(old);
    old.remove();
  }
  const reportHeight = () => element.offsetHeight > 0 && parent.postMessage({ id, height: element.offsetHeight }, "*");
  reportHeight();
  new ResizeObserver(reportHeight).observe(element);
}
