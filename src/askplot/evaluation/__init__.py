"""Grade answers against cases with known truths. Nothing here imports Prompt Flow: `evaluations/` calls this."""

from askplot.evaluation.approved import case_from_answer
from askplot.evaluation.cases import Case, case_lines, read_cases, write_cases

__all__ = ["Case", "case_from_answer", "case_lines", "read_cases", "write_cases"]
