# Rules for every kind of chart. `settings` steer the compiler; `sentence` is what a model is told.
- id: palette
  required: true
  sentence: Colour series with {colors} in that order, keep a category's colour through a conversation, and draw Other in {other}.
  reason: These hues stay apart under the common kinds of colour blindness, and a colour that changes meaning misleads.
  settings:
    # From the palettes of Masataka Okabe and Kei Ito, and of Paul Tol.
    colors: ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#332288", "#DDCC77", "#882255", "#117733", "#AA4499", "#444444"]
    other: "#BBBBBB"
    accent: "#D55E00"  # for bars below zero
    sequential: ["#CBE2F3", "#8ABDDF", "#3D92C6", "#0B5A94", "#08305C"]
    diverging: ["#B34700", "#F2B880", "#F5F5F5", "#8FC0DF", "#0B5A94"]

- id: theme
  required: true
  sentence: Use the plotly_white template, and the font {font} at {size} pixels.
  reason: A white ground with faint grid lines leaves the ink to the data, and prints well.
  settings:
    font: Inter, Helvetica Neue, Helvetica, Arial, Noto Sans CJK SC, sans-serif
    size: 13
    text: "#222222"
    muted: "#666666"
    height: 380

- id: titles
  required: true
  sentence: Give a bold title (<b>…</b>) that says what is shown, a subtitle with the filters and the period, and axis titles in words with their units.
  reason: A chart gets copied away from its question, so it has to explain itself.
  settings:
    size: 18

- id: short-numbers
  sentence: Write thousands as K, millions as M and billions as B, with % and currency signs. Never abbreviate a year or an identifier.
  reason: 1.2M is read at a glance and 1200000 is counted out, but the year 2K is nonsense.

- id: notes-on-chart
  sentence: Print under the chart whatever changes how it should be read, such as rows left out or a partial period.
  reason: An exported picture travels without the text that came with it.

- id: series-limit
  kinds: [bar, line, area, scatter, histogram, box, map]
  sentence: With more than {limit} series, show the {keep} largest and say so. Pool the rest as Other only if they add up.
  reason: Nobody can match more than about a dozen colours to a legend.
  settings: {limit: 12, keep: 7}

- id: facet-limit
  kinds: [bar, line, area, scatter, histogram, box, pie, heatmap, map]
  sentence: Draw at most {limit} panels, on the same scales. With more, show the {keep} largest and say so.
  reason: Panels can be compared only while they share scales and fit on one screen.
  settings: {limit: 12, keep: 9}
