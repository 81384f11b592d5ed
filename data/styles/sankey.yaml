- id: node-limit
  sentence: With more than {limit} sources or targets, show the {keep} largest and Other, and say so.
  reason: Past that, the flows cross into a tangle.
  settings: {limit: 20, keep: 12}
