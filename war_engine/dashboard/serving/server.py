"""Starts Streamlit's server in this process."""

from pathlib import Path

from streamlit import net_util
from streamlit.web import cli


def serve(app: Path, address: str, port: int | None, open_browser: bool) -> None:
    # Streamlit also looks in the home and working folders, and fails if it cannot read them.
    secrets = app.parent / ".streamlit" / "secrets.toml"
    flags = [f"--server.address={address}", f"--secrets.files={secrets}"]
    if port:
        flags.append(f"--server.port={port}")
    if not open_browser:
        flags.append("--server.headless=true")
    # A request from another origin would make Streamlit ask an outside host for our address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    cli.main(["run", str(app), *flags], prog_name="streamlit", standalone_mode=False)
