"""What a first visit downloads: compressed bundles, and a page that says what its link holds."""

import gzip
import threading
from functools import cache
from html import escape
from pathlib import Path
from urllib.parse import parse_qs

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from war_engine.dashboard.shell import preview
from war_engine.dashboard.shell.navigation import HOME, PAGE_NAMES
from war_engine.links.query import read_settings, settings_in

STATIC = Path(st.__file__).with_name("static")
TITLE = "<title>Streamlit</title>"
BUNDLES = {
    f"/{path.relative_to(STATIC).as_posix()}": path
    for pattern in ("static/js/*.js", "static/css/*.css")
    for path in STATIC.glob(pattern)
}
PLOTLY = [name for name in BUNDLES if name.startswith("/static/js/PlotlyChart.")]
_PICTURE = Path(preview.__file__).with_name("preview.png")
_PAGES = {"/": HOME} | {f"/{name}": name for name in PAGE_NAMES}
_WITHOUT_CHARTS = "watch", "play"
_FOR_EVER = "public, immutable, max-age=31536000"  # A bundle's name changes when it does.
_compressing = threading.Lock()


def base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(BUNDLES[name].read_bytes(), compresslevel=6)


def _bundle(name: str) -> Response:
    with _compressing:  # Thirty visitors at once must not each compress it.
        body = _compressed(name)
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding", "Cache-Control": _FOR_EVER}
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(body, headers=headers, media_type=kind)


def _page(request: Request, name: str) -> Response:
    query = parse_qs(request.url.query)
    flat, _ = read_settings(settings_in(query))
    title, description = preview.title(name, flat, query), preview.description(name, flat)
    # A host's proxy takes the HTTPS, and speaks plain HTTP to us.
    is_secure = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
    home = f"http{'s' * is_secure}://{request.url.netloc}{base_path()}"
    tags = {
        "og:type": "website",
        "og:site_name": "War Lab",
        "og:title": title,
        "og:description": description,
        "og:image": f"{home}/{_PICTURE.name}",
    }
    head = [
        f"<title>{escape(preview.IN_A_TAB.format(title))}</title>",
        f'<meta name="description" content="{escape(description)}">',
        '<meta name="twitter:card" content="summary_large_image">',
        *(f'<meta property="{tag}" content="{escape(text)}">' for tag, text in tags.items()),
    ]
    if name not in _WITHOUT_CHARTS:  # Streamlit would ask only when the first chart had arrived.
        head += [
            f'<link rel="modulepreload" crossorigin fetchpriority="low" href=".{path}">'
            for path in PLOTLY
        ]
    shell = (STATIC / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(shell.replace(TITLE, "".join(head)), headers={"Cache-Control": "no-cache"})


def _response(request: Request, path: str) -> Response | None:
    if path in _PAGES:
        return _page(request, _PAGES[path])
    if path in BUNDLES:
        return _bundle(path) if "gzip" in request.headers.get("accept-encoding", "") else None
    return FileResponse(_PICTURE)


class PreviewAndGzipMiddleware:
    """Answers requests for pages, bundles and the preview's picture. Streamlit gets the rest."""

    def __init__(self, app: ASGIApp) -> None:
        self._streamlit = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response, base = None, base_path()
        if scope.get("method") == "GET" and scope["path"].startswith(base):
            path = scope["path"].removeprefix(base)
            if path in _PAGES or path in BUNDLES or path == f"/{_PICTURE.name}":
                response = await run_in_threadpool(_response, Request(scope), path)
        await (response or self._streamlit)(scope, receive, send)
