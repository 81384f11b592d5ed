import os
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import httpx2
from askplot.plugins.dataframe.wording import cell
from semantic_kernel.functions import kernel_function

from askplot.core.errors import ModelError, PlanError

SERPER_URL = "https://google.serper.dev"
MAX_RESULTS = 5
MAX_QUERY_CHARACTERS = 200
TIMEOUT_SECONDS = 20


class SearchPlugin:
    """Numbers its results across searches, so that a reply can cite them as [1]. `on_send` sees each request's body."""

    def __init__(self, on_send: Callable[[dict[str, Any]], None] = lambda body: None) -> None:
        self._key = os.environ.get("SERPER_API_KEY", "").strip()
        self._url = (os.environ.get("SERPER_BASE_URL") or SERPER_URL).rstrip("/")
        self._on_send = on_send
        self.found: dict[str, str] = {}  # link -> title and snippet

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    @kernel_function(description="Search the web for facts outside the tables. Then explain, citing results as [1].")
    def web(self, query: str) -> str:
        if not 0 < len(query) <= MAX_QUERY_CHARACTERS:
            raise PlanError.about_schema(f"A search needs 1 to {MAX_QUERY_CHARACTERS} characters.")
        lines = []
        for link, text in self._search({"q": query, "num": MAX_RESULTS})[:MAX_RESULTS]:
            self.found[link] = f"{self.found.get(link, '')} {text}".strip()
            lines.append(f"[{list(self.found).index(link) + 1}] {cell(link, 120)} {cell(text, 700)}")
        return "\n".join(lines) or "Nothing was found."

    def _search(self, body: dict[str, Any]) -> list[tuple[str, str]]:
        self._on_send(body)
        try:
            response = httpx2.post(
                f"{self._url}/search", json=body, headers={"X-API-KEY": self._key}, timeout=TIMEOUT_SECONDS
            )
            found = response.raise_for_status().json()
            # Google's own boxes may have no source but its page of results.
            page = f"https://www.google.com/search?{urlencode({'q': body['q']})}"
            boxes = [found[name] for name in ("answerBox", "knowledgeGraph") if found.get(name)]
            items = [*({"link": box.get("descriptionLink", page), **box} for box in boxes), *found.get("organic", ())]
            return [(item["link"], _text(item)) for item in items if _is_link(item.get("link"))]
        except httpx2.HTTPStatusError as error:
            status = error.response.status_code
            advice = "Check SERPER_API_KEY and its credits." if status in (400, 401, 403) else "Try again later."
            raise ModelError(f"The web search failed with HTTP {status}. {advice}") from None
        except httpx2.TimeoutException:
            raise ModelError(f"The web search timed out after {TIMEOUT_SECONDS} seconds.") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, AttributeError, TypeError):
            raise ModelError("The web search got no usable answer. Check the network and SERPER_BASE_URL.") from None


def _is_link(link: Any) -> bool:
    return isinstance(link, str) and link.startswith(("https://", "http://")) and link.isprintable()


def _text(item: dict[str, Any]) -> str:
    parts = [item.get(part) for part in ("title", "date", "answer", "snippet", "description")]
    parts += [f"{name}: {value}" for name, value in (item.get("attributes") or {}).items()]
    return ". ".join(str(part) for part in parts if part)
