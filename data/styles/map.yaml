- id: unmapped-places
  required: true
  sentence: Name the places that the map can't draw, and leave places with no data blank.
  reason: A place that silently drops off the map reads as having nothing.
