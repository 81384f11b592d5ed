"""Data that lives elsewhere. A subset of DuckDB's SQL is translated and runs there, and only the result comes back."""
