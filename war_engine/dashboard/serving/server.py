"""Starts Streamlit's server in this process, with our own front door."""

import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from streamlit import net_util

from war_engine.dashboard.serving.front_door import FrontDoor, base_path


def serve(app: Path, address: str, port: int | None, open_browser: bool) -> None:
    @asynccontextmanager
    async def lifespan(_: Any) -> AsyncIterator[None]:
        if open_browser:
            host = "localhost" if address in ("0.0.0.0", "::") else address
            host = f"[{host}]" if ":" in host else host
            url = f"http://{host}:{st.get_option('server.port')}{base_path()}/"
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        yield

    # Streamlit also looks in the home and working folders, and fails if it cannot read them.
    secrets = app.parent / ".streamlit" / "secrets.toml"
    options = {"server.address": address, "secrets.files": [str(secrets)], "server.headless": True}
    # A request from another origin would make Streamlit ask an outside host for our address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    sys.argv = [str(app)]  # It looks for .streamlit/config.toml beside this.
    site = st.App(app, lifespan=lifespan, middleware=[Middleware(FrontDoor)])
    site.run(config=options | ({"server.port": port} if port else {}))
