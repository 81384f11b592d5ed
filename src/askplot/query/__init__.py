"""What a typed query means on some data. The query itself is `core.query.Query`.

resolving   fills its blanks from the catalog
sql         compiles it to one SELECT
sentences   puts it in words, from the parts in `wording`
charting    drafts its chart
edits       changes one part of it
plans       puts these together as a plan
"""

from askplot.query.plans import Wishes, compiled, plan_of, recompiled, wishes_of
from askplot.query.resolved import Resolved
from askplot.query.resolving import resolve

__all__ = ["Resolved", "Wishes", "compiled", "plan_of", "recompiled", "resolve", "wishes_of"]
