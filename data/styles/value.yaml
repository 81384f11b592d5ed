- id: big-number
  required: true
  sentence: Show a single value as one number, {size} pixels high, under a title that says what it is.
  reason: One bar has nothing to be compared with.
  settings: {size: 56}
