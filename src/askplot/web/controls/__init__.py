"""The page's controls, described by the server so that the page needn't know what a query or a chart means.

forms       a form is one function, which both lists its fields and reads them
parts       the reading as a row of parts, and the change of one
editors     the form for each sort of part
conditions  the form for a filter
finishing   the form for a chart's looks
tables      the forms that put a table or a column right
"""
