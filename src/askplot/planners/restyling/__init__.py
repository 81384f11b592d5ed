"""Requests about how a chart looks. They edit the `Chart` alone, so they can't change a number.

reader      from a request to an edited chart, clause by clause
splitting   a first question's data part, and its clauses about finishing
grammar     what a production is, and the phrases that many share
view        the last chart and its result: which member, place or axis some words mean
texts, colors, ordering, guides, scales, switches    the productions
"""
