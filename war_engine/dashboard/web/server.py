"""Starts Streamlit's server in this process, behind our middleware."""

import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread

import streamlit as st
from starlette.middleware import Middleware
from streamlit import config, net_util
from streamlit.web import bootstrap

from war_engine.dashboard.web.middleware import PreviewAndGzipMiddleware, base_path


@asynccontextmanager
async def start_up(open_browser: bool) -> AsyncIterator[None]:
    """Runs before the first request, under `war dashboard` and `streamlit run` alike."""
    # Streamlit would ask an outside host for our address, to judge a request from another origin
    # and to print its welcome. So config.toml holds the welcome back until now.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    config.set_option("logger.hideWelcomeMessage", False)
    bootstrap._print_url(is_running_hello=False)
    if open_browser:
        address = st.get_option("server.address")
        host = "localhost" if address in (None, "0.0.0.0", "::") else address
        host = f"[{host}]" if ":" in host else host
        url = f"http://{host}:{st.get_option('server.port')}{base_path()}/"
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    yield


def serve(app: Path, address: str, port: int | None, open_browser: bool) -> None:
    # Streamlit also looks in the home and working folders, and fails if it cannot read them.
    secrets = app.parent / ".streamlit" / "secrets.toml"
    options = {"server.address": address, "secrets.files": [str(secrets)], "server.headless": True}
    sys.argv = [str(app)]  # It looks for .streamlit/config.toml beside this.
    site = st.App(
        app,
        lifespan=lambda _: start_up(open_browser),
        middleware=[Middleware(PreviewAndGzipMiddleware)],
    )
    site.run(config=options | ({"server.port": port} if port else {}))
