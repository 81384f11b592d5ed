- id: bars-from-zero
  required: true
  sentence: Start bars at zero.
  reason: A bar's length is its value, so a cut axis exaggerates every difference.

- id: ranked-bars
  sentence: Rank bars by value, unless they have a natural order (time, weekdays, age bands, agreement scales) or an order was asked for.
  reason: A ranking answers "which is largest" at once, and the alphabet answers nothing.

- id: horizontal-bars
  kinds: [bar, box]
  sentence: Turn the chart horizontal when the labels, side by side, would take more than {characters} characters.
  reason: Slanted labels are slow to read, and a phone has room for few upright ones.
  settings: {characters: 40}

- id: value-labels
  kinds: [bar, box]
  sentence: Write the value on each bar, and the median on each box, where it fits, for up to {limit} bars.
  reason: Readers want the number, and tracing a bar to the axis gives only a guess.
  settings: {limit: 60}

- id: stack-sums
  kinds: [bar, area]
  sentence: Stack only sums and counts. Put averages, rates and prices side by side.
  reason: The height of a stack is a total, and a total of averages means nothing.

- id: bar-limit
  sentence: With more than {limit} bars, show the {keep} largest and say so, unless all were asked for. Pool the rest as Other only if they add up.
  reason: A few dozen bars can still be scanned, but hundreds hide the ones that matter.
  settings: {limit: 60, keep: 20}
