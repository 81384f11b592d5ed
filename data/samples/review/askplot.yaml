version: 1
tables:
  orders:
    description: Synthetic orders of a coffee shop, one row for each product in an order.
    source: Synthetic sample data. These orders are invented.
    columns:
      Sales:
        synonyms: [revenue]
        unit: $
      Profit:
        unit: $
