- id: ranked-boxes
  sentence: Rank boxes by their median, unless they have a natural order or an order was asked for.
  reason: The medians are what readers compare.

- id: box-limit
  sentence: With more than {limit} boxes, show the {keep} with the most rows and say so.
  reason: A box of a few rows says little, and hundreds can't be compared.
  settings: {limit: 40, keep: 20}
