- id: cell-labels
  sentence: Write the value in each cell of a heatmap with at most {columns} columns.
  reason: Colour shows the pattern, but not the number.
  settings: {columns: 8}

- id: cell-limit
  sentence: With more than {limit} rows or columns in no natural order, show the {keep} largest and say so.
  reason: Each row and column needs room for its label.
  settings: {limit: 40, keep: 20}

- id: diverging-scale
  kinds: [heatmap, map, scatter]
  sentence: Shade amounts from light to dark. Where there are both signs, use two hues that meet at zero.
  reason: Darker reads as more, and the sign is the first thing to know of a change.
