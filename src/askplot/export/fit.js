// Draws a figure at the width that it is given. askplot wraps a figure's text for a phone, so that it is whole in any
// viewer; here the text is measured and wrapped again, and the margins are closed up around it.
(() => {
  "use strict";
  const EDGE = 16;
  const LINE = 1.3;
  const COLORBAR_HEIGHT = 60;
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

  async function fit(element, data, layout) {
    const { width, margin } = layout;
    let plotHeight = layout.height - margin.t - margin.b - fitLabels(layout, width);
    if (layout.geo) plotHeight *= Math.min(Math.max(width / (layout.geo.visible === false ? 400 : 720), 0.55), 1.45);
    const heading = fitHeading(layout, width);
    const notes = layout.annotations?.find((note) => note.name === "notes");

    // A first drawing shows how much room the axes and the legend take.
    layout.margin = { ...margin, b: 0, l: 0 };
    place(layout, heading);
    await Plotly.newPlot(element, data, structuredClone(layout), CONFIG);
    const { l: left, b: needed } = element._fullLayout._size;
    const below = layout.xaxis ? needed : 6;
    const legend = element.querySelector(".legend .bg")?.getBoundingClientRect().height ?? 0;
    const key = layout.coloraxis?.colorbar ? COLORBAR_HEIGHT : legend;

    layout.margin = { ...margin, l: left + EDGE, t: heading + key + layout.meta.gap, b: below + EDGE };
    if (notes) {
      const { size } = notes.font;
      notes.text = rewrapped(notes.text, `${size}px ${layout.font.family}`, Math.min(width - 2 * EDGE - 4, 900));
      Object.assign(notes, { x: 0, xanchor: "left", align: "left", xshift: -left - 2, yshift: -below - 10 });
      layout.margin.b += lineCount(notes.text) * size * LINE + 10;
    }
    layout.height = Math.round(layout.margin.t + plotHeight + layout.margin.b);
    place(layout, heading);
  }

  // Draws the figure once, this many pixels wide. A figure that askplot didn't lay out is drawn as it is.
  window.drawFigureAt = async (element, figure, width) => {
    const { data, layout = {} } = structuredClone(figure);
    Object.assign(layout, { width, height: layout.height ?? 520 });
    if (typeof layout.meta?.gap === "number") await fit(element, data, layout);
    await Plotly.newPlot(element, data, layout, CONFIG);
  };

  // Draws the figure to fill the element, and again whenever that changes width.
  window.drawFigure = (element, figure, description = "") => {
    element.setAttribute("role", "figure");
    element.setAttribute("aria-label", [figure.layout?.meta?.description, description].filter(Boolean).join(" ") || "Chart");
    let drawnAt = 0;
    const refresh = async () => {
      const width = Math.max(element.clientWidth, 280);
      if (width === drawnAt) return;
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
