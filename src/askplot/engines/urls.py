"""Keeps the secrets in a database URL out of everything that is shown or stored."""

import re
from urllib.parse import unquote

_SCHEME = r"[a-z][a-z0-9+.-]{1,30}://"
_NAMES = r"\w{0,20}(?:password|token|secret)|pwd"
# A query string's parameters end at &, and Spark Connect's at ;.
_PARAMETER = re.compile(rf"(?<=[?&])({_NAMES})=([^&]*)&?|(?<=;)({_NAMES})=([^;]*);?", re.IGNORECASE)
# Up to the last @, since people paste passwords with @, / and # in them unescaped.
_USER = re.compile(rf"({_SCHEME}[^:/]*):(.*)@", re.IGNORECASE | re.DOTALL)
KEYWORD_PASSWORD = re.compile(r"\bpassword\s*=.*", re.IGNORECASE | re.DOTALL)  # as in "host=db password=x"


def is_url(source: object) -> bool:
    return isinstance(source, str) and bool(re.match(rf"\s*(jdbc:)?{_SCHEME}", source, re.IGNORECASE))


def split_secrets(url: str) -> tuple[str, dict[str, str]]:
    """The URL without its passwords and tokens, and those by name."""
    secrets = {
        (found[1] or found[3]).lower(): unquote(found[2] or found[4] or "") for found in _PARAMETER.finditer(url)
    }
    url = _PARAMETER.sub("", url.strip()).rstrip("?&;")
    if match := _USER.search(url):
        secrets.setdefault("password", unquote(match[2]))
        url = f"{url[: match.end(1)]}@{url[match.end() :]}"
    return url, secrets


def without_secrets(source: str) -> str:
    """A path or URL, as it may be shown and stored."""
    return split_secrets(source)[0] if is_url(source) else KEYWORD_PASSWORD.sub("", source)
