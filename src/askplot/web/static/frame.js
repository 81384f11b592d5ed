// Runs inside a chart's frame, which can load nothing: the page hands it Plotly, the figure and any outlines.

addEventListener("message", async ({ source, data }) => {
  if (source !== parent) return;
  const element = document.body.appendChild(document.createElement("div"));
  try {
    window.PlotlyGeoAssets = { topojson: data.outlines };
    (0, eval)(data.plotly);
    await drawFigure(element, data.figure, data.description);
  } catch (error) {
    return parent.postMessage({ problem: String(error) }, "*");
  }
  const reportHeight = () => element.offsetHeight > 0 && parent.postMessage({ height: element.offsetHeight }, "*");
  reportHeight();
  new ResizeObserver(reportHeight).observe(element);
});
