// Draws a figure at the width that it is given. askplot wraps a figure's text for a phone, so that it is whole in any
// viewer; here the text is measured and wrapped again, and the margins are closed up around it.
(() => {
  "use strict";
  const EDGE = 16;
  const LINE = 1.3;
  const COLORBAR_HEIGHT = 60;
  const NO_DATA = "#C4C4C4";
  const CONFIG = {
    showSendToCloud: false,
    displaylogo: false,
    scrollZoom: false,
    modeBarButtonsToRemove: ["select2d", "lasso2d"],
  };
  const WIDE = "\\u2e80-\\u9fff\\uac00-\\ud7af\\uff00-\\uffef"; // scripts that break anywhere, with no spaces
  const ruler = document.createElement("canvas").getContext("2d");

  const lineCount = (markup) => (markup ? markup.split("<br>").length : 0);
  const unwrapped = (markup) => markup.replace(new RegExp(`(?<=[${WIDE}])<br>(?=[${WIDE}])`, "g"), "").replaceAll("<br>", " ");

  function widthOf(markup, font) {
    ruler.font = font;
    return ruler.measureText(markup.replace(/<\/?b>/g, "").replace(/&#?\w+;/g, "M")).width;
  }

  function wrapped(markup, font, room) {
    const lines = [""];
    for (const word of unwrapped(markup).match(new RegExp(`[${WIDE}]\\s*|[^\\s${WIDE}]+\\s*`, "g")) ?? []) {
      if (lines.at(-1) && widthOf((lines.at(-1) + word).trimEnd(), font) > room) lines.push("");
      lines[lines.length - 1] += word;
    }
    const fits = lines.every((line) => widthOf(line.trimEnd(), font) <= room);
    return fits ? lines.map((line) => line.trimEnd()).join("<br>") : null;
  }

  const rewrapped = (markup, font, room) => wrapped(markup, font, room) ?? markup;
  const axesOf = (layout, letter) => Object.keys(layout).filter((key) => key.startsWith(`${letter}axis`)).map((key) => layout[key]);

  // Returns the height of the title and the subtitle.
  function fitHeading({ title, font }, width) {
    const size = title.font.size;
    title.text = rewrapped(title.text, `bold ${size}px ${font.family}`, width - 2 * EDGE);
    const subtitle = title.subtitle;
    if (subtitle?.text) subtitle.text = rewrapped(subtitle.text, `${font.size}px ${font.family}`, width - 2 * EDGE);
    return EDGE + LINE * (lineCount(title.text) * size + lineCount(subtitle?.text) * font.size) + 10;
  }

  // Labels that were wrapped or turned get the room there is. Returns the height that this frees.
  function fitLabels(layout, width) {
    const font = `${layout.font.size}px ${layout.font.family}`;
    const names = (axis) => axis.categoryarray ?? [];
    const isWrapped = (axis) => Object.values(axis.labelalias ?? {}).some((text) => /<br>|…$/.test(text));
    const relabel = (axis, room, most) => {
      const whole = (name) => (isWrapped(axis) ? name : (axis.labelalias?.[name] ?? name));
      const labels = names(axis).map((name) => [name, wrapped(String(whole(name)), font, room)]);
      const fits = labels.every(([, text]) => text !== null && lineCount(text) <= most);
      if (fits) axis.labelalias = Object.fromEntries(labels);
      return fits;
    };
    const tallest = (axis) => Math.max(1, ...Object.values(axis.labelalias).map(lineCount));

    let freed = 0;
    for (const axis of axesOf(layout, "y").filter(isWrapped)) {
      const before = tallest(axis);
      if (width > 560 && relabel(axis, width * 0.34, before) && !layout.yaxis2 && layout.barmode !== "group") {
        freed = names(axis).length > 8 ? names(axis).length * (before - tallest(axis)) * layout.font.size * LINE : 0;
      }
    }
    // Beside negative bars, a phone needs much of the axis for their labels.
    if (layout.xaxis?.range && layout.meta.slack && width > 560) layout.xaxis.range[0] += layout.meta.slack * (1 - 260 / width);
    const beside = layout.yaxis?.type === "category" ? Math.min(width * 0.34, 260) : 40;
    for (const axis of axesOf(layout, "x").filter((axis) => axis.tickangle === -90 || isWrapped(axis))) {
      const [left, right] = axis.domain ?? [0, 1];
      if (relabel(axis, ((width - beside - 80) * (right - left)) / names(axis).length - 6, 3)) axis.tickangle = 0;
    }
    for (const axis of width > 700 ? axesOf(layout, "x") : []) {
      if (axis.title?.text) axis.title.text = unwrapped(axis.title.text);
      if (axis.nticks) axis.nticks = Math.floor((axis.nticks * width) / 400);
    }
    return freed;
  }

  // These are placed by fractions of a height or a width.
  function place(layout, heading) {
    const { width, height, margin, title, legend, coloraxis, meta } = layout;
    title.y = 1 - (EDGE + title.font.size) / height;
    if (legend) Object.assign(legend, { x: (legend.title?.text ? 14 : 6) / width, y: 1 - heading / height });
    if (coloraxis?.colorbar) {
      const len = Math.min(1, 320 / (width - margin.l - margin.r));
      Object.assign(coloraxis.colorbar, { len, y: 1 + (meta.gap + COLORBAR_HEIGHT - 8) / (height - margin.t - margin.b) });
    }
  }

  // A slide has a set shape, unless its rows of bars or panels would be crushed.
  function onCanvas(layout, plotHeight) {
    const room = layout.meta.height - layout.margin.t - layout.margin.b;
    const rows = layout.yaxis?.type === "category" ? (layout.yaxis.categoryarray?.length ?? 0) : 0;
    return room >= Math.max(layout.yaxis2 ? plotHeight * 0.6 : 160, rows * 16) ? room : plotHeight;
  }

  // Single values lie two to a row on a phone, and up to four where there is room. Returns the share of the height that is left.
  function fitNumbers(data, width) {
    if (data.length < 3 || data.some((trace) => trace.type !== "indicator") || width < 700) return 1;
    const across = data.length <= 4 ? data.length : Math.ceil(data.length / 2);
    const down = Math.ceil(data.length / across);
    data.forEach((trace, place) => {
      const [column, row] = [place % across, Math.floor(place / across)];
      trace.domain = { x: [column / across, (column + 1) / across], y: [1 - (row + 1) / down, 1 - (row + 0.4) / down] };
    });
    return down / Math.ceil(data.length / 2);
  }

  // A map of the user's own areas has no land under it, so those with no data are drawn in grey here.
  function withBlankAreas(data) {
    const blanks = data.filter((trace) => trace.geojson?.features).map(({ geojson, geo, locations }) => {
      const drawn = new Set(locations);
      const absent = geojson.features.map((area) => area.id).filter((id) => !drawn.has(id));
      const grey = { z: absent.map(() => 0), colorscale: [[0, NO_DATA], [1, NO_DATA]], showscale: false };
      const look = { marker: { line: { color: "white", width: 0.5 } }, hovertemplate: "%{location}: no data<extra></extra>" };
      return { type: "choropleth", geojson, geo, locations: absent, ...grey, ...look };
    });
    return [...blanks.filter((trace) => trace.locations.length), ...data];
  }

  async function fit(element, data, layout) {
    const { width, margin } = layout;
    let plotHeight = layout.height - margin.t - margin.b - fitLabels(layout, width);
    plotHeight *= fitNumbers(data, width);
    if (layout.geo) plotHeight *= Math.min(Math.max(width / (layout.geo.visible === false ? 400 : 720), 0.55), 1.45);
    const heading = fitHeading(layout, width);
    const smallPrint = (layout.annotations ?? []).filter((note) => ["notes", "source"].includes(note.name));

    // A first drawing shows how much room the axes and the legend take. A static one is quicker.
    layout.margin = { ...margin, b: 0, l: layout.meta.left ?? 0 };
    place(layout, heading);
    await Plotly.newPlot(element, data, structuredClone(layout), { staticPlot: true });
    const { l: left, b: needed } = element._fullLayout._size;
    const below = layout.xaxis ? needed : data[0]?.type === "sankey" ? 24 : 6;
    const legend = element.querySelector(".legend .bg")?.getBoundingClientRect().height ?? 0;
    const key = layout.coloraxis?.colorbar ? COLORBAR_HEIGHT : legend;

    layout.margin = { ...margin, l: left + EDGE, t: heading + key + layout.meta.gap, b: below + EDGE };
    for (const notes of smallPrint) {
      const { size } = notes.font;
      notes.text = rewrapped(notes.text, `${size}px ${layout.font.family}`, Math.min(width - 2 * EDGE - 4, 900));
      Object.assign(notes, { x: 0, xanchor: "left", align: "left", xshift: -left - 2, yshift: EDGE - layout.margin.b - 10 });
      layout.margin.b += lineCount(notes.text) * size * LINE + (notes === smallPrint.at(-1) ? 10 : 4);
    }
    if (layout.meta.height) plotHeight = onCanvas(layout, plotHeight);
    layout.height = Math.round(layout.margin.t + plotHeight + layout.margin.b);
    place(layout, heading);
  }

  // Draws the figure once, this many pixels wide. A figure that askplot didn't lay out is drawn as it is.
  window.drawFigureAt = async (element, figure, width) => {
    const { data: traces, layout = {} } = structuredClone(figure);
    const isOurs = typeof layout.meta?.gap === "number";
    const data = isOurs ? withBlankAreas(traces) : traces;
    Object.assign(layout, { width, height: layout.height ?? 520 });
    if (isOurs) await fit(element, data, layout);
    Plotly.purge(element); // or it would stay as static as the drawing that was measured
    await Plotly.newPlot(element, data, layout, { ...CONFIG, ...(width < 700 && { displayModeBar: false }) }); // it would cover the title
  };

  // Draws the figure to fill the element, and again whenever that changes width.
  window.drawFigure = (element, figure, description = "") => {
    element.setAttribute("role", "figure");
    element.setAttribute("aria-label", [figure.layout?.meta?.description, description].filter(Boolean).join(" ") || "Chart");
    let drawnAt = 0;
    const refresh = async () => {
      const canvas = figure.layout?.meta?.gap === undefined ? undefined : figure.layout.width;
      const width = Math.min(Math.max(element.clientWidth, 280), canvas ?? Infinity);
      if (width === drawnAt || !element.isConnected) return;
      drawnAt = width;
      element.setAttribute("aria-busy", "true");
      await window.drawFigureAt(element, figure, width);
      element.setAttribute("aria-busy", "false");
    };
    let drawing = refresh();
    element.style.overflowX = "hidden";
    new ResizeObserver(() => (drawing = drawing.then(refresh))).observe(element);
    return drawing;
  };
})();
