- id: unmapped-places
  required: true
  sentence: Name the places that the map can't draw, and draw places with no data in grey.
  reason: A place that silently drops off the map reads as having nothing.

- id: map-point-limit
  sentence: Past {limit} points on a map, draw a random sample of that many and say so.
  reason: Maps that work offline are drawn without WebGL, and stall on more.
  settings: {limit: 10000}
