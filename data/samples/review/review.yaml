# askplot report review.yaml orders.csv --out review.html
version: 1
title: Monthly review
questions:
  - headline sales, profit and number of orders for the latest month
  - heading: What changed
  - what drove the change in sales in the latest month by region?
  - what drove the change in profit margin in the latest month by category?
  - heading: Customers and products
  - text: A customer is new in the month of their first order.
  - new vs returning customers by month in the latest 12 months
  - pareto chart of sales by product in the latest 12 months
  - heading: Outlook
  - forecast sales for the next 3 months
