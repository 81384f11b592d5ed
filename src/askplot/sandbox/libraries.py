"""What sandboxed code can import."""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

# Each library by its import name, with the modules that are worth loading once instead of in every run.
LIBRARIES = {
    "pandas": (),
    "numpy": (),
    "plotly": (),
    "scipy": ("scipy.stats", "scipy.optimize", "scipy.cluster.hierarchy"),
    "statsmodels": ("statsmodels.api", "statsmodels.formula.api", "statsmodels.tsa.api"),
    "sklearn": ("sklearn.cluster", "sklearn.decomposition", "sklearn.linear_model", "sklearn.preprocessing"),
}


@cache
def available_libraries() -> tuple[str, ...]:
    """The import names to offer a model. The last comes with the `stats` extra."""
    return tuple(name for name in LIBRARIES if find_spec(name))


def modules_to_preload(source: str) -> list[str]:
    named = source.replace("trendline", "statsmodels")  # Plotly Express fits its trend lines with statsmodels
    return [module for name in available_libraries() if name in named for module in LIBRARIES[name]]


def library_folders() -> list[str]:
    """The entries of `sys.path` that hold installed packages, and not those with the user's own project."""
    pandas = find_spec("pandas")
    beside_pandas = Path(pandas.origin).parents[1] if pandas and pandas.origin else None
    folders = (Path(entry).absolute() for entry in sys.path)
    return [str(path) for path in folders if path.name in ("site-packages", "dist-packages") or path == beside_pandas]
