- id: slice-limit
  sentence: With more than {limit} slices, show the {keep} largest and Other, and say so, unless all were asked for.
  reason: Thin slices can't be labelled or compared.
  settings: {limit: 12, keep: 7}

- id: donut
  sentence: Leave a hole of {hole} of the radius, with the total in it where the slices add up.
  reason: Shares mean more beside the whole that they are shares of.
  settings: {hole: 0.5}
