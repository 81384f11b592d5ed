"""The typed values that pass between stages. Nothing here imports another stage, or a heavy library at import time."""
