"""Decides what a column's cells mean, and writes the SQL that converts them."""
