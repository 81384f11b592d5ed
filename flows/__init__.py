"""Prompt Flow flows. `askplot init` copies them out."""
