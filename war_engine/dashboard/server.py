"""Starts Streamlit's server in this process."""

from pathlib import Path

from streamlit.web import cli


def serve(app: Path, address: str, port: int | None, open_browser: bool) -> None:
    flags = [f"--server.address={address}"]
    if port:
        flags.append(f"--server.port={port}")
    if not open_browser:
        flags.append("--server.headless=true")
    cli.main(["run", str(app), *flags], prog_name="streamlit", standalone_mode=False)
