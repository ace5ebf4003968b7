"""Only this computer's own pages may use the server: another site's can reach its port too."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MAX_REQUEST_BYTES = 70_000_000  # a file at its limit, in Base64
OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?", re.IGNORECASE)
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def refusal(status: int, message: str) -> Response:
    return JSONResponse({"detail": " ".join(message.split())}, status)


async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    host, size = request.headers.get("host", ""), request.headers.get("content-length", "")
    if not OWN_HOST.fullmatch(host):
        return refusal(403, "this server answers only to localhost")
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
        return refusal(403, "this server takes no requests from other sites")
    if request.method == "POST" and (
        not size.isdecimal() or "transfer-encoding" in request.headers
    ):
        return refusal(411, "a request has to state its length")
    if request.method == "POST" and int(size) > MAX_REQUEST_BYTES:
        return refusal(413, f"the request is over the limit of {MAX_REQUEST_BYTES // 10**6} MB")
    response = await proceed(request)
    response.headers.update(HEADERS)
    return response
