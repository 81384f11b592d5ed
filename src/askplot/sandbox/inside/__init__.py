"""The code that runs in the sandbox's processes. It is loaded on its own there, so it imports nothing from askplot."""
