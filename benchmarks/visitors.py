"""Visitors without browsers: each speaks Streamlit's protocol over a socket of its own."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

from war_engine.dashboard.shell.navigation import HOME

_NEVER = float("inf")
_PATIENCE_SECONDS = 180


class Link(NamedTuple):
    page: str
    query: str


@dataclass
class Visit:
    """What one visitor saw. Times are seconds from the opening of the link."""

    link: Link
    first_byte: float = _NEVER
    answered: float = _NEVER  # the page's answer in its final form, or else the page's end
    first_chart: float = _NEVER
    finished: float = _NEVER
    was_told_to_wait: bool = False
    faults: list[str] = field(default_factory=list)
    _answer_place: list[int] | None = None

    async def make(self, url: str) -> None:
        """Stay until the page is finished, or until cancelled."""
        opened, request = time.monotonic(), BackMsg()
        request.rerun_script.page_name = "" if self.link.page == HOME else self.link.page
        request.rerun_script.query_string = self.link.query
        async with connect(
            f"{url.replace('http', 'ws', 1)}/_stcore/stream",
            subprotocols=[Subprotocol("streamlit")],
            proxy=None,
            compression=None,
            max_size=None,
            ping_interval=None,
            open_timeout=None,
            close_timeout=0.1,
        ) as socket:
            await socket.send(request.SerializeToString())
            while self.finished == _NEVER:
                message = ForwardMsg.FromString(await socket.recv(decode=False))
                self._note(message, time.monotonic() - opened)

    def _note(self, message: ForwardMsg, now: float) -> None:
        self.first_byte = min(self.first_byte, now)
        element, place = message.delta.new_element, list(message.metadata.delta_path)
        if element.HasField("exception"):
            self.faults.append(f"{self.link}: {element.exception.message}")
        if element.HasField("plotly_chart"):
            self.first_chart = min(self.first_chart, now)
        self.was_told_to_wait |= "in line" in element.alert.body
        if message.delta.add_block.id.endswith("-answer"):  # An interim key has a suffix.
            self._answer_place = place
        elif element.HasField("markdown") and place[:-1] == self._answer_place:
            self.answered = min(self.answered, now)
        if message.HasField("script_finished") and (
            message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        ):
            self.finished, self.answered = now, min(self.answered, now)


async def burst(
    url: str, links: Iterable[Link], beside: Iterable[Link] = (), *, stay: bool = True
) -> list[Visit]:
    """Open all at one instant. Those `beside` come first, and are not waited for.

    Everyone leaves when the last page is finished or, unless they `stay`, has its answer.
    """
    others = [asyncio.create_task(Visit(link).make(url)) for link in beside]
    visits = [Visit(link) for link in links]
    tasks = [asyncio.create_task(visit.make(url)) for visit in visits]
    deadline = time.monotonic() + _PATIENCE_SECONDS

    def is_served(visit: Visit) -> bool:
        return (visit.finished if stay else visit.answered) < _NEVER

    while not all(map(is_served, visits)) and time.monotonic() < deadline:
        if not (await asyncio.wait(tasks, timeout=0.1))[1]:
            break
    for task in tasks + others:
        task.cancel()
    endings = await asyncio.gather(*tasks, *others, return_exceptions=True)
    for visit, ending in zip(visits, endings, strict=False):
        if not is_served(visit):
            visit.faults.append(f"{visit.link} was never served: {ending!r}")
    return visits
