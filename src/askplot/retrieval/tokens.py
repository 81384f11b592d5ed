"""Split questions, headers and cells into comparable words."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Literal

from askplot.retrieval.vocabulary import Words, singular, vocabulary

_PIECE = re.compile(
    r"""(?P<date>\b\d{4}[-/]\d\d?[-/]\d\d?\b | \b\d{4}-(?:0[1-9]|1[0-2])\b(?!-) | \b\d\d?[/.]\d\d?[/.]\d{4}\b)
      | (?P<number>(?:(?<![\w%)])(?<!\d\ )-)? (?:\d{1,3}(?:,\d{3})+(?!\d)|\d+) (?:\.\d+)?)
        (?:(?P<scale>k|bn|\ ?thousand|\ ?million|\ ?billion|\ ?trillion|(?-i:M|B)
          | (?:(?<=[$£€]\d)|(?<=[$£€]\d\d)|(?<=[$£€]\d\.\d))m)\b)?
      | (?P<ending>n['’]t\b | (?<=\w)['’](?:s|re|ve|d|ll|m)\b)
      | (?P<word>(?:(?!n['’]t\b)[^\W\d_])+)
      | (?P<arrow>-+>|=>)
      | (?P<symbol>[<>!=]= | <> | [<>=≥≤≠%\#&+/*,;:.?!()–−] | (?<=\D\ )-(?=\ \D) | (?<=\d)\ ?-(?=\ ?[$£€]?\d))""",
    re.VERBOSE | re.IGNORECASE,
)
_QUOTED = re.compile(r"""["“]([^"“”]+)["”] | (?<!\w)['‘]([^'‘’]+)['’](?!\w)""", re.VERBOSE)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9, "trillion": 1e12}
_LONGEST_NUMBER = 24  # characters; anything longer is an identifier


@dataclass(frozen=True)
class Token:
    kind: Literal["word", "number", "date", "symbol"]
    text: str  # as typed
    word: str  # lower case, singular, without accents
    start: int
    end: int
    number: float | None = None
    quote: str | None = None  # the whole quotation that the token is in

    is_money: bool = False  # a number after a currency sign

    @property
    def is_plural(self) -> bool:
        return self.kind == "word" and (self.word != fold(self.text) or self.word == "species")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def tokenize(text: str) -> list[Token]:
    quotes = [(found.start(), found.end(), found[1] or found[2]) for found in _QUOTED.finditer(text)]
    tokens: list[Token] = []
    for found in _PIECE.finditer(text):
        start, end = found.span()
        quote = next((inside for first, last, inside in quotes if first < start < last), None)
        if found["word"]:
            if found[0].lower() in _SCALES and tokens and (times := _multiplier(tokens[-1])) and len(found[0]) > 2:
                start, number = tokens.pop().start, times * _SCALES[found[0].lower()]
                tokens.append(Token("number", text[start:end], fold(text[start:end]), start, end, number, quote))
                continue
            for part in _HUMP.split(found[0]):
                word = part[:-1].lower() if re.fullmatch("[A-Z]{2,}s", part) else singular(fold(part))
                tokens.append(
                    Token("word", part, word, start, start + len(part), vocabulary().numbers.get(fold(part)), quote)
                )
                start += len(part)
        elif found["number"]:
            tokens.append(replace(_number(found, quote), is_money=text[max(start - 1, 0)] in "$£€"))
        elif found["date"]:
            tokens.append(Token("date", found[0], re.sub("[/.]", "-", found[0]), start, end, quote=quote))
        elif found["symbol"]:
            tokens.append(Token("symbol", found[0], _symbol(found), start, end, quote=quote))
        elif found["ending"] and found[0][0] in "nN":
            tokens.append(Token("word", found[0], "not", start, end, quote=quote))
    return tokens


def _symbol(found: re.Match[str]) -> str:
    """A hyphen between numbers makes a range, and between words a subtraction."""
    after_a_number = found.string[: found.start()].rstrip()[-1:].isdigit()
    return found[0].strip().replace("-", "–" if after_a_number else "−")


def _multiplier(token: Token) -> float | None:
    """The first word of "a million" and "two thousand"."""
    return 1 if token.word == "a" else token.number if token.kind == "word" else None


def _number(found: re.Match[str], quote: str | None) -> Token:
    digits = found["number"].replace(",", "")
    if len(digits) > _LONGEST_NUMBER:
        return Token("word", found[0], digits, *found.span(), quote=quote)
    scale = _SCALES.get((found["scale"] or "").strip().lower(), 1)
    return Token(
        "number", found[0], digits if scale == 1 else fold(found[0]), *found.span(), float(digits) * scale, quote
    )


@lru_cache(maxsize=20_000)
def words_of(name: str) -> Words:
    """The words and numbers of a header or a cell. A percent sign is a word there."""
    tokens = tokenize(name)
    return tuple("percent" if t.word == "%" else t.word for t in tokens if t.kind != "symbol" or t.word == "%")


def to_dates(token: Token) -> list[date]:
    """The days that a date token can be, as 3/4/2020 can be two. A month gives its first day."""
    first, second, third = [*map(int, token.word.split("-")), 1][:3]
    orders = (
        [(first, second, third)] if token.word.index("-") == 4 else [(third, first, second), (third, second, first)]
    )
    days = set()
    for order in orders:
        with suppress(ValueError):
            days.add(date(*order))
    return sorted(days)
