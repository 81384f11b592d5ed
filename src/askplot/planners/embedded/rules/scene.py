"""What a rule works on: the mentions that it reads, and the reading that it adds to."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from askplot.catalog import Catalog
from askplot.planners.embedded import periods, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING, Phrase
from askplot.planners.embedded.reading import Condition, Field, Obstacle, Reading, Term
from askplot.retrieval import Link, words_of

_LEAVING_OUT = ("excluding", "exclude", "except", "ignoring", "out", "without")


@dataclass(eq=False)
class Placed:
    """A condition, and the tokens that state it."""

    condition: Condition
    start: int
    end: int


@dataclass
class Scene:
    phrase: Phrase
    catalog: Catalog
    tables: list[str]  # where to look for what the question only implies; never empty
    previous: Reading | None = None  # what a follow-up edits
    reading: Reading = field(default_factory=Reading)
    placed: list[Placed] = field(default_factory=list)

    @property
    def earlier_terms(self) -> list[Term]:
        return self.previous.terms if self.previous else []

    @property
    def earlier_fields(self) -> list[Field]:
        return [*self.previous.fields, *(term.field for term in self.previous.terms)] if self.previous else []

    def place(self, condition: Condition, *mentions: Mention) -> None:
        """Add a condition, and use the mentions that state it."""
        stated = [mention for mention in mentions if mention.kind != "nothing"]
        for mention in stated:
            mention.used = True
        self.placed.append(Placed(condition, min(m.start for m in stated), max(m.end for m in stated)))

    def place_negatable(self, condition: Condition, mentions: list[Mention]) -> None:
        """The same, reversed by any "not" before the first mention."""
        first = min((mention for mention in mentions if mention is not NOTHING), key=lambda mention: mention.start)
        negation = self.negation(first)
        self.place(replace(condition, negated=negation is not None), *mentions, negation or NOTHING)

    def is_placed(self, mention: Mention) -> bool:
        """Whether it is part of a condition."""
        return any(placed.start <= mention.start < placed.end for placed in self.placed)

    def field_of(self, link: Link) -> Field:
        return Field.of(self.catalog.table(link.target.table).columns[link.target.column])

    def is_entity(self, mention: Mention) -> bool:
        """Whether a column stands for the things that it names: "customers" for their id or name."""
        if not mention.is_label or mention.field is None:
            return False
        tables = [rival.target.table for rival in mention.rivals if rival.target.kind == "table"]
        own_name = (
            mention.table in tables or (mention.is_plural and mention.field.is_unique and len(self.catalog.names) == 1)
        ) and mention.field == schema.label_of(self.catalog, mention.table)
        return (
            own_name
            or mention.named
            or schema.is_entity(mention.field, self.reading.words[mention.start : mention.end])
        )

    def negation(self, mention: Mention) -> Mention | None:
        """The "not" that governs a mention: right before it, or before its column."""
        for other in self.phrase.preceding(mention)[:3]:
            if other.is_("not"):
                return other
            leaves_out = self.phrase.before(other).word in _LEAVING_OUT and other.is_plural and other.is_thing
            if leaves_out and "with" in self.phrase.between(other, mention):  # "excluding towns with under 500"
                other.optional = True
                continue
            if not (
                other.kind in ("range", "edit")
                or (other.kind == "column" and (other.field == mention.field or other.optional))
            ):
                break
        return None

    def about(self, mention: Mention) -> Field | None:
        """The column that an adjective speaks of, by preference one that the question names."""
        if not mention.about:
            return None
        named = (m.field for m in self.phrase.quantities if not set(mention.about).isdisjoint(words_of(m.column.name)))
        return next(named, None) or schema.column_about(
            self.catalog, self.nearby_tables(), mention.about, mention.value
        )

    def nearby_tables(self) -> list[str]:
        """The scene's tables, then those that a key joins to them."""
        if len(self.catalog.names) == 1:
            return self.tables
        relations = [relation for table in self.tables for relation in self.catalog.relations(table)]
        return list(dict.fromkeys([*self.tables, *(name for r in relations for name in (r.parent, r.table))]))

    def timelines(self) -> list[Field]:
        """The fields that a date or period may refer to, beginning with those that the conversation names."""
        named = [m.field for m in self.phrase.mentions if m.kind == "column" and m.field and m.field.is_timeline]
        earlier = [term.field.bare for term in self.earlier_terms if term.field.is_timeline]
        own = [each for table in self.tables for each in schema.timelines(self.catalog, table)]
        if not own:
            own = [each for table in self.nearby_tables() for each in schema.timelines(self.catalog, table)]
        return list(dict.fromkeys([*named, *earlier, *own]))

    def timeline(self, words: str, dated: bool = False) -> Field:
        found = [each for each in self.timelines() if each.dated or not dated]
        if not found:
            lack = "only years" if self.timelines() else "no dates"
            raise Obstacle(f"“{words}” needs a date, and {self.tables[0]} has {lack}.", "absent")
        return found[0]

    def cycle(self, kind: str) -> Field | None:
        return next(filter(None, (schema.cycle_column(self.catalog, table, kind) for table in self.tables)), None)

    def period_field(self, mention: Mention) -> Field:
        """The field for "month" or "hourly": derived from a date, or a column that holds just that."""
        grain = "auto" if mention.value == "date" else mention.value
        fitting = [each for each in self.timelines() if periods.has_grain(each, grain)]
        kind = periods.COLUMN_KINDS.get(grain, grain)
        own = self.cycle(kind) or (self.cycle("weekday") if grain == "day" and not fitting else None)
        if grain == "hour_of_day" and not (own or fitting):
            clocks = (c for table in self.tables for c in schema.columns(self.catalog, table) if c.type == "time")
            fitting = [Field.of(column) for column in clocks]
        if own and kind != "year" and (not fitting or kind == "hour"):
            return own
        if not fitting:
            if grain == "auto" and (own := self.cycle("month") or self.cycle("quarter") or self.cycle("day")):
                return own
            lack = f"no {kind}s" if self.timelines() else "no dates"
            raise Obstacle(f"“{mention.text}” needs a date or time, and {self.tables[0]} has {lack}.", "absent")
        chosen = fitting[0]
        return replace(chosen, grain=grain) if chosen.dated or grain in ("decade", "hour_of_day") else chosen

    def compare(self, compared: Field, first: Mention, last: Mention) -> None:
        """Values that are listed are shown apart: always after "and" or "vs", and after "or" if nothing else is."""
        either = "or" in self.phrase.between(first, last)
        everything = (
            sum(m.kind == "value" and m.field == compared for m in self.phrase.mentions) == compared.column.distinct
        )
        optional = (
            either
            and not everything
            and "contrast" not in self.reading.tones
            and not self.phrase.has("relation")
            and "each" not in self.reading.words[-2:]
        )
        self.reading.terms.append(Term(compared, "listed", optional=optional))

    def compare_bands(self, bands: list[tuple[str, Condition]]) -> None:
        """ "weekdays vs weekends": each named condition is a category."""
        compared = bands[0][1].field
        assert compared is not None
        self.reading.terms.append(Term(replace(compared, bands=tuple(bands)), "listed"))
