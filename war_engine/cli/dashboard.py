"""war dashboard"""

import argparse
import socket
from pathlib import Path

from war_engine.cli.arguments import add_option, add_strategy_files
from war_engine.dashboard.serving import limits
from war_engine.game.options import Option, quoted
from war_engine.running.bridge.warm_up import warm_up

SUMMARY = "Open the dashboard in a browser."
_PORT = Option(
    "port", "Port", "The port (default: the first free one from 8501).", None, (1, 65535)
)
_PACKAGE = Path(__file__).parent.parent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_option(parser, _PORT)
    parser.add_argument(
        "--address", default="127.0.0.1", help="Where to listen (default: this computer only)."
    )
    parser.add_argument("--no-browser", action="store_true", help="Do not open a browser.")
    add_strategy_files(parser)


def _app() -> Path:
    """A wheel carries the app inside the package; a checkout has it at the top."""
    packaged = _PACKAGE / "site" / "app.py"
    return packaged if packaged.exists() else _PACKAGE.parent / "app.py"


def _check_address(address: str, port: int | None) -> None:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        socket.create_server((address, port or 0), family=family).close()
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", error)
        raise ValueError(f"cannot listen on {quoted(address)}: {cause}") from None


def run(arguments: argparse.Namespace) -> None:
    from war_engine.dashboard.web.server import serve  # Only this command needs Streamlit.

    for limit in limits.LIMITS:
        limits.read(limit)
    _check_address(arguments.address, arguments.port)
    warm_up(before_any_visitor=True)
    serve(_app(), arguments.address, arguments.port, open_browser=not arguments.no_browser)
