"""Arithmetic, aggregates, text and casts."""

from sqlglot import exp

from askplot.engines.remote.spelling import Rule, Spelling, both, kind, unsupported

_NUMBER = r"'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'"
_DIVIDE = both("({this:double} / NULLIF({expression}, 0))")
_COMPARISONS = {exp.LT: "<", exp.LTE: "<=", exp.GT: ">", exp.GTE: ">="}


def _whole(node: exp.Binary) -> bool:
    return kind(node.this) == kind(node.expression) == "integer"


def _integer_division(node: exp.IntDiv) -> Spelling:
    if _whole(node):
        return Spelling("CAST(DIV({this}, NULLIF({expression}, 0)) AS BIGINT)", "({this} DIV NULLIF({expression}, 0))")
    if "other" in (kind(node.this), kind(node.expression)):
        raise unsupported("// on values of unknown type", "Use FLOOR(a / b).")
    return _DIVIDE  # as in DuckDB, where 7.5 // 2 is 3.75


def _remainder(node: exp.Mod) -> Spelling:
    plain = "({this} % NULLIF({expression}, 0))"
    return both(plain) if _whole(node) else Spelling("({this:decimal} % NULLIF({expression:decimal}, 0))", plain)


def _round(node: exp.Round) -> Spelling:
    """Halves go away from zero. PostgreSQL does that only for NUMERIC."""
    digits = ", {decimals:int}" if node.args.get("decimals") else ""
    postgres = f"ROUND({{this:decimal}}{digits})"
    if result := {"double": "DOUBLE PRECISION", "integer": "BIGINT"}.get(kind(node.this)):
        postgres = f"CAST({postgres} AS {result})"
    return Spelling(postgres, f"ROUND({{this}}{digits})")


def _logarithm(node: exp.Log) -> Spelling:
    if not node.expression:
        return both("LOG10({this:double})")
    if node.this.is_int and node.this.name == "10":
        return both("LOG10({expression:double})")
    return both("(LN({expression:double}) / LN({this:double}))")


def _cast(node: exp.Cast) -> Spelling | None:
    source, target = kind(node.this), kind(node.to)
    if target in ("other", "interval"):
        raise unsupported(f"A cast to {node.to.sql('duckdb')}")
    if isinstance(node, exp.TryCast) and source == "text" and target != "text":
        if target != "double":
            raise unsupported("TRY_CAST of text to anything but DOUBLE", "Use CAST, or TRY_CAST(x AS DOUBLE).")
        return Spelling(*(f"CASE WHEN {{this}} {like} {_NUMBER} THEN {{this:double}} END" for like in ("~", "RLIKE")))
    if target == "integer" and source in ("double", "decimal"):  # DuckDB rounds, and Spark would cut
        return Spelling("{this:integer}", f"CAST({'BROUND' if source == 'double' else 'ROUND'}({{this}}) AS BIGINT)")
    return both(f"CAST({{this}} AS {node.to.sql('duckdb')})" if target == "decimal" else f"{{this:{target}}}")


def _extreme(node: exp.Min | exp.Max) -> Spelling:
    if node.expressions:
        raise unsupported(f"{node.key} with a count", "Use ORDER BY and LIMIT.")
    if kind(node.this) == "boolean":
        return both("BOOL_AND({this})" if isinstance(node, exp.Min) else "BOOL_OR({this})")
    return both(f"{node.key.upper()}({{this:sorted}})")


def _percentile(node: exp.Median | exp.PercentileCont | exp.PercentileDisc) -> Spelling:
    if kind(node.this) not in ("integer", "decimal", "double") or isinstance(node.this, exp.Distinct):
        raise unsupported("A median or quantile of anything but a column of numbers")
    share = "0.5" if isinstance(node, exp.Median) else "{expression}"
    if isinstance(node, exp.PercentileDisc):
        return both(f"PERCENTILE_DISC({share}) WITHIN GROUP (ORDER BY {{this}})")
    return both(f"PERCENTILE_CONT({share}) WITHIN GROUP (ORDER BY {{this:double}})")


def _at_extreme(node: exp.ArgMax | exp.ArgMin) -> Spelling:
    if node.args.get("count"):
        raise unsupported(f"{node.sql_name().lower()} with a count", "Use ORDER BY and LIMIT.")
    direction, function = ("DESC", "MAX_BY") if isinstance(node, exp.ArgMax) else ("ASC", "MIN_BY")
    return Spelling(
        f"(ARRAY_AGG({{this}} ORDER BY {{expression:sorted}} {direction})"
        " FILTER (WHERE {this} IS NOT NULL AND {expression} IS NOT NULL))[1]",
        f"{function}({{this}}, CASE WHEN {{this}} IS NOT NULL THEN {{expression}} END)",
    )


def _count(node: exp.Count) -> Spelling:
    return both("COUNT({this})" if node.this else "COUNT(*)")


def _like(node: exp.Like | exp.ILike) -> Spelling | None:
    """A backslash is an ordinary character in DuckDB's patterns, and an escape in the others'."""
    if isinstance(node.parent, exp.Escape):
        return None
    operator = ("NOT " if node.args.get("negate") else "") + node.key.upper()
    return Spelling(
        f"({{this}} {operator} {{expression}} ESCAPE '')",
        f"({{this}} {operator} REPLACE({{expression}}, '\\\\', '\\\\\\\\'))",
    )


def _trim(node: exp.Trim) -> Spelling:
    characters = "{expression} " if node.expression else "' ' "
    return both(f"TRIM({node.args.get('position') or 'BOTH'} {characters}FROM {{this}})")


def _substring(node: exp.Substring) -> Spelling:
    if not (node.args["start"].is_int and node.args["start"].to_py() > 0):
        raise unsupported("substr from anything but a fixed position above 0", "Use left, right or split_part.")
    return both("SUBSTR({this}, {start}, {length:int})" if node.args.get("length") else "SUBSTR({this}, {start})")


def _end(node: exp.Left | exp.Right) -> Spelling:
    if isinstance(node.expression, exp.Neg):
        raise unsupported(f"{node.key} with a negative length")
    return both(f"{node.key.upper()}({{this}}, {{expression:int}})")


def _comparison(node: exp.Binary) -> Spelling | None:
    if kind(node.this) == kind(node.expression) == "text":
        return both(f"({{this:sorted}} {_COMPARISONS[type(node)]} {{expression}})")
    return None


def _of_doubles(*names: str) -> Spelling:
    function, *arguments = names
    return both(f"{function}({', '.join(f'{{{name}:double}}' for name in arguments or ['this'])})")


RULES: dict[type[exp.Expr], Rule] = {
    exp.Div: _DIVIDE,
    exp.IntDiv: _integer_division,
    exp.Mod: _remainder,
    exp.Round: _round,
    exp.Floor: Spelling("FLOOR({this:double})", "CAST(FLOOR({this}) AS DOUBLE)"),
    exp.Ceil: Spelling("CEIL({this:double})", "CAST(CEIL({this}) AS DOUBLE)"),
    exp.Sign: both("CAST(SIGN({this}) AS INT)"),
    exp.Pow: _of_doubles("POWER", "this", "expression"),
    exp.Sqrt: _of_doubles("SQRT"),
    exp.Exp: _of_doubles("EXP"),
    exp.Ln: _of_doubles("LN"),
    exp.Log: _logarithm,
    exp.IsNan: Spelling("({this:double} = 'NaN')", "({this:double} = DOUBLE('NaN'))"),
    exp.IsInf: Spelling("(ABS({this:double}) = 'Infinity')", "(ABS({this:double}) = DOUBLE('Infinity'))"),
    exp.Cast: _cast,
    exp.TryCast: _cast,
    # An aggregate's template ends with its call, so that FILTER and OVER can follow.
    exp.Count: _count,
    exp.CountIf: both("SUM(CAST({this} AS INT))"),
    exp.ApproxDistinct: both("COUNT(DISTINCT {this})"),
    exp.Sum: lambda node: both("SUM({this:int})") if kind(node.this) == "boolean" else None,
    exp.Avg: _of_doubles("AVG"),
    exp.Min: _extreme,
    exp.Max: _extreme,
    exp.Median: _percentile,
    exp.PercentileCont: _percentile,
    exp.PercentileDisc: _percentile,
    exp.ArgMin: _at_extreme,
    exp.ArgMax: _at_extreme,
    exp.Stddev: _of_doubles("STDDEV_SAMP"),
    exp.StddevSamp: _of_doubles("STDDEV_SAMP"),
    exp.StddevPop: _of_doubles("STDDEV_POP"),
    exp.Variance: _of_doubles("VAR_SAMP"),
    exp.VariancePop: _of_doubles("VAR_POP"),
    exp.Corr: _of_doubles("CORR", "this", "expression"),
    exp.RegrSlope: _of_doubles("REGR_SLOPE", "this", "expression"),
    exp.RegrIntercept: _of_doubles("REGR_INTERCEPT", "this", "expression"),
    exp.LogicalAnd: both("BOOL_AND({this})"),
    exp.LogicalOr: both("BOOL_OR({this})"),
    exp.Like: _like,
    exp.ILike: _like,
    exp.Trim: _trim,
    exp.Substring: _substring,
    exp.Left: _end,
    exp.Right: _end,
    exp.Length: both("LENGTH({this})"),
    exp.Replace: both("REPLACE({this}, {expression}, {replacement})"),
    exp.SplitPart: both("SPLIT_PART({this}, {delimiter}, {part_index:int})"),
    exp.Pad: lambda node: both(
        ("L" if node.args["is_left"] else "R") + "PAD({this}, {expression:int}, {fill_pattern})"
    ),
    exp.DPipe: both("({this:text} || {expression:text})"),
    exp.Concat: both("CONCAT_WS('', {expressions:text})"),  # skips NULL, as DuckDB's does
    exp.ConcatWs: both("CONCAT_WS({expressions:text})"),
    exp.StrPosition: Spelling("STRPOS({this}, {substr})", "INSTR({this}, {substr})"),
    exp.Contains: Spelling("(STRPOS({this}, {expression}) > 0)", "CONTAINS({this}, {expression})"),
    exp.StartsWith: Spelling("STARTS_WITH({this}, {expression})", "STARTSWITH({this}, {expression})"),
    exp.EndsWith: Spelling("(RIGHT({this}, LENGTH({expression})) = {expression})", "ENDSWITH({this}, {expression})"),
    # DuckDB and Spark order text by code point, and PostgreSQL by the database's language.
    **dict.fromkeys(_COMPARISONS, _comparison),
    exp.Between: both("({this:sorted} BETWEEN {low} AND {high})"),
    exp.Greatest: both("GREATEST({this:sorted}, {expressions})"),
    exp.Least: both("LEAST({this:sorted}, {expressions})"),
}
