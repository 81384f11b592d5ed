"""Sample tables, style rules, place names and map outlines."""
