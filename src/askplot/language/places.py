"""Countries and US states, by name, other name or code."""

import csv
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from askplot.language.spelling import fold

__all__ = ["country_code", "country_name", "fold", "state_code", "state_name"]

# The commoner Olympic codes that differ from ISO's. They count only in capitals.
_OLYMPIC = """ALG:DZA ANG:AGO BAH:BHS BAN:BGD BAR:BRB BER:BMU BOT:BWA BUL:BGR CHI:CHL CRC:CRI CRO:HRV DEN:DNK
    ESA:SLV FIJ:FJI GER:DEU GRE:GRC GRN:GRD GUA:GTM HAI:HTI HON:HND INA:IDN IRI:IRN KSA:SAU KUW:KWT
    LAT:LVA MAS:MYS MGL:MNG NED:NLD NEP:NPL NGR:NGA PAR:PRY PHI:PHL POR:PRT PUR:PRI RSA:ZAF SLO:SVN
    SRI:LKA SUD:SDN SUI:CHE TAN:TZA TOG:TGO TPE:TWN TRI:TTO URU:URY VIE:VNM ZAM:ZMB ZIM:ZWE"""
_OLYMPIC_CODES = dict(pair.split(":") for pair in _OLYMPIC.split())


@dataclass(frozen=True)
class _Gazetteer:
    names: dict[str, str]
    by_name: dict[str, str]
    by_code: dict[str, str]

    def find(self, text: str, any_case: bool) -> str | None:
        text = text.strip()
        return self.by_code.get(text.upper() if any_case else text) or self.by_name.get(_key(text))


def country_code(text: str, *, any_case: bool = True) -> str | None:
    """The ISO 3166 three-letter code. Without `any_case`, a code must be in capitals, so that "and" is not Andorra."""
    return _load("countries").find(text, any_case) or _OLYMPIC_CODES.get(text)


def state_code(text: str, *, any_case: bool = True) -> str | None:
    """The two-letter postal code of a US state or territory."""
    return _load("us_states").find(text, any_case)


def country_name(code: str) -> str:
    return _load("countries").names[code]


def state_name(code: str) -> str:
    return _load("us_states").names[code]


def _key(name: str) -> str:
    return " ".join("saint" if word == "st" else word for word in fold(name).split() if word not in ("the", "and"))


@cache
def _load(kind: str) -> _Gazetteer:
    gazetteer = _Gazetteer({}, {}, {})
    text = (files("askplot.data") / "places" / f"{kind}.csv").read_text(encoding="utf-8")
    for code, short_code, name, aliases in list(csv.reader(text.splitlines()))[1:]:
        gazetteer.names[code] = name
        gazetteer.by_code.update({code: code, short_code: code})
        gazetteer.by_name.update({_key(alias): code for alias in (name, *aliases.split("|")) if alias})
    return gazetteer
