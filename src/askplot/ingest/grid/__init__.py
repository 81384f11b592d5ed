"""Finds the tables in a grid of cells. Text files and workbooks share this step."""
