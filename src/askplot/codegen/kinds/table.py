"""No figure: the rows are the answer."""

from askplot.codegen.kinds import Kind

KIND = Kind("Table", lambda sketch: None, lambda facts: None)
