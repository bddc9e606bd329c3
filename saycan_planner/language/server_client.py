"""Bounded requests to an OpenAI-compatible server. No message of it contains the key."""

import os
import time
from concurrent.futures import Future
from concurrent.futures import TimeoutError as FutureTimeoutError
from threading import Thread
from typing import Any

import httpx

from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.text import one_line

KEY_VARIABLE = "SAYCAN_API_KEY"
DEFAULT_TIMEOUT_S = 60.0
_ATTEMPTS = 3
_LONGEST_PAUSE_S = 5.0
_UNSUPPORTED = (400, 404, 405, 422, 501)


class RefusedError(SayCanError):
    """The server does not take this kind of request."""


class ServerClient:
    def __init__(self, address: str, timeout_s: float = DEFAULT_TIMEOUT_S) -> None:
        """`address` is the API's base URL, with `#model` where the server has several."""
        try:
            url = httpx.URL(address)
        except httpx.InvalidURL as error:
            raise InputError(f"the model's URL is not valid: {error}") from error
        if not url.host:
            raise InputError("the model's URL names no host")
        if url.userinfo or url.query:
            raise InputError(f"keep credentials and queries out of the URL; set {KEY_VARIABLE}")
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} has characters that a header cannot carry")
        self.base = url.copy_with(fragment=None, path=url.path.rstrip("/") or "/v1")
        self._timeout_s = timeout_s
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        self._http = httpx.Client(base_url=self.base, headers=headers, timeout=timeout_s)
        self.model = url.fragment or self._only_model()

    def choices(self, route: str, **body: Any) -> list[dict[str, Any]]:
        reply = self._request("POST", route, {"model": self.model, **body})
        choices = reply.get("choices")
        if not (choices and isinstance(choices, list) and all(type(c) is dict for c in choices)):
            raise RefusedError(self.message("sent a reply without choices", str(reply)))
        return choices

    def message(self, problem: str, detail: str = "") -> str:
        detail = one_line(detail.replace(self._key, "[key]") if self._key else detail)[:200]
        return f"the model server at {self.base} {problem}" + (f": {detail}" if detail else "")

    def _only_model(self) -> str:
        listed = self._request("GET", "models", None).get("data")
        entries = listed if isinstance(listed, list) else []
        names = [str(entry.get("id")) for entry in entries if isinstance(entry, dict)]
        if len(names) != 1:
            problem = f"lists {len(names)} models; name one after a # in the URL"
            raise InputError(self.message(problem, ", ".join(names)))
        return names[0]

    def _request(self, method: str, route: str, body: dict[str, Any] | None) -> dict[str, Any]:
        for attempt in range(1, _ATTEMPTS + 1):
            response = self._send(method, route, body)
            status = response.status_code
            if status in _UNSUPPORTED:
                raise RefusedError(self.message(f"answered {status}", response.text))
            if (status != 429 and status < 500) or attempt == _ATTEMPTS:
                break
            asked = response.headers.get("retry-after", "")
            time.sleep(min(float(asked) if asked.isdecimal() else attempt, _LONGEST_PAUSE_S))
        if status in (401, 403):  # the body may quote a part of the key
            raise SayCanError(self.message(f"answered {status}; check {KEY_VARIABLE}"))
        if not response.is_success:
            raise SayCanError(self.message(f"answered {status}, {attempt} times", response.text))
        try:
            return dict(response.json())
        except (ValueError, TypeError) as error:
            raise SayCanError(self.message("did not answer in JSON", response.text)) from error

    def _send(self, method: str, route: str, body: dict[str, Any] | None) -> httpx.Response:
        """httpx limits each read, not the whole reply, which a server may trickle for ever."""
        reply: Future[httpx.Response] = Future()

        def send() -> None:
            try:
                reply.set_result(self._http.request(method, route, json=body))
            except httpx.HTTPError as error:
                reply.set_exception(error)

        Thread(target=send, daemon=True).start()
        try:
            return reply.result(self._timeout_s)
        except (FutureTimeoutError, httpx.TimeoutException):
            raise SayCanError(self.message(f"did not answer in {self._timeout_s:g} s")) from None
        except httpx.HTTPError as error:
            raise SayCanError(self.message("cannot be reached", str(error))) from None
