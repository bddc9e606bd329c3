"""Bounded requests to an OpenAI-compatible server. No message of it contains the key."""

import asyncio
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from threading import Event, Thread
from typing import Any

import httpx

from saycan_planner.core.cancellation import raise_if_canceled, wait_for
from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.text import one_line

KEY_VARIABLE = "SAYCAN_API_KEY"
DEFAULT_TIMEOUT_S = 60.0
_ATTEMPTS = 3
_BACKOFF_S = 1.0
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
        headers["Content-Type"] = "application/json"
        self._http = httpx.AsyncClient(base_url=self.base, headers=headers, timeout=timeout_s)
        self.model = url.fragment or self._only_model()

    def choices(self, route: str, **body: Any) -> list[dict[str, Any]]:
        response = self._request("POST", route, json.dumps({"model": self.model, **body}))
        choices = self._parse(response).get("choices")
        if not (choices and isinstance(choices, list) and all(type(c) is dict for c in choices)):
            raise RefusedError(self.message("sent a reply without choices", response.text))
        return choices

    @contextmanager
    def reading(self, expected: str) -> Iterator[None]:
        """Turns the errors of reading a malformed reply into a refusal."""
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            raise RefusedError(self.message(f"sent no {expected}")) from error

    def message(self, problem: str, detail: str = "") -> str:
        detail = one_line(detail.replace(self._key, "[key]") if self._key else detail)[:200]
        return f"the model server at {self.base} {problem}" + (f": {detail}" if detail else "")

    def _only_model(self) -> str:
        listed = self._parse(self._request("GET", "models", None)).get("data")
        entries = listed if isinstance(listed, list) else []
        names = [e["id"] for e in entries if isinstance(e, dict) and isinstance(e.get("id"), str)]
        if len(names) != 1:
            problem = f"lists {len(names)} models; name one after a # in the URL"
            raise InputError(self.message(problem, ", ".join(names)))
        return names[0]

    def _parse(self, response: httpx.Response) -> dict[str, Any]:
        try:
            return dict(response.json())
        except (ValueError, TypeError, RecursionError) as error:
            raise SayCanError(self.message("did not answer in JSON", response.text)) from error

    def _request(self, method: str, route: str, body: str | None) -> httpx.Response:
        for attempt in range(1, _ATTEMPTS + 1):
            response = self._send(method, route, body)
            status = response.status_code
            if status in _UNSUPPORTED:
                raise RefusedError(self.message(f"answered {status}", response.text))
            if (status != 429 and status < 500) or attempt == _ATTEMPTS:
                break
            pause_s = _retry_after_s(response.headers.get("retry-after", ""), attempt * _BACKOFF_S)
            if pause_s > self._timeout_s:
                raise SayCanError(self.message(f"answered {status}; try again in {pause_s:.6g} s"))
            wait_for(Event(), pause_s)
        if response.is_success:
            return response
        # Some servers answer an option that they do not support with 403 or 500.
        failure = RefusedError if status in (403, 500) else SayCanError
        if status in (401, 403):  # the body may quote a part of the key
            raise failure(self.message(f"answered {status}; check {KEY_VARIABLE}"))
        times = f", {attempt} times" if attempt > 1 else ""
        raise failure(self.message(f"answered {status}{times}", response.text))

    def _send(self, method: str, route: str, body: str | None) -> httpx.Response:
        """httpx limits each read, not the whole reply, which a server may trickle for ever."""
        raise_if_canceled()
        request, done = self._http.request(method, route, content=body), Event()
        reply = asyncio.run_coroutine_threadsafe(request, _event_loop())
        reply.add_done_callback(lambda _: done.set())
        try:
            with suppress(httpx.TimeoutException):
                if wait_for(done, self._timeout_s):
                    return reply.result()
        except (httpx.HTTPError, OSError) as error:
            reason = str(error) or type(error).__name__
            raise SayCanError(self.message("cannot be reached", reason)) from None
        finally:
            reply.cancel()  # closes the connection, so that the server can drop the work
        raise SayCanError(self.message(f"did not answer in {self._timeout_s:g} s"))


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """Requests run here, because a blocking one cannot be interrupted."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _retry_after_s(header: str, default_s: float) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(header)
        if (seconds := mktime_tz(date) - time.time() if date else float(header)) >= 0:
            return seconds
    return default_s
