- id: tile-limit
  sentence: With more than {limit} tiles, show the {keep} largest and Other, and say so.
  reason: A tile too small for its label is only texture.
  settings: {limit: 150, keep: 60}
