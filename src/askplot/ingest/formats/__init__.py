"""One module for each kind of source. Each finds its tables, and says how to load them."""
