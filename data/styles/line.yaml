- id: mark-extremes
  kinds: [line, area, scatter, map]
  sentence: Mark the highest and the lowest point of a line, and the highest of a scatter or a map, with an annotation.
  reason: They are the first two things that a reader looks for.

- id: visible-gaps
  kinds: [line, area]
  sentence: Keep time on a true scale, and break the line where periods are missing.
  reason: A line across a gap shows values that nobody measured.

- id: point-markers
  kinds: [line, area]
  sentence: Draw a dot at each point of a line that has at most {limit} points.
  reason: Dots tell the measurements from the line between them, until they merge.
  settings: {limit: 30}

- id: name-line-ends
  sentence: Write each line's name at its end, in place of a legend, where the names are short.
  reason: A reader then has no colours to match.
