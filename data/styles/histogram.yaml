- id: round-bins
  required: true
  sentence: Use about {bins} touching bins of equal width with round edges, unless a number was asked for.
  reason: Unequal or odd bins make shapes that aren't in the data.
  settings: {bins: 30}

- id: mark-median
  sentence: Mark the median with a line and an annotation.
  reason: In a skewed distribution the eye misjudges the middle.

- id: zoom-on-bulk
  kinds: [histogram, box]
  sentence: Where a few far values make the axis more than {times} times as long as the rest need, end it after the rest, and say how many lie beyond.
  reason: One outlier can squeeze a whole distribution into a single bar or a flat line.
  settings: {times: 4}
