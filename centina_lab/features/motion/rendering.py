"""Rendering a node's timeline frame by frame. No clock takes part, so a slow machine makes the same video."""

from __future__ import annotations

import asyncio
import base64
import math
from array import array
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from centina_lab.core.model.geometry import Rect
from centina_lab.core.render.photo import photograph, pixel_size
from centina_lab.features.motion.queries import Moment
from centina_lab.features.motion.recordings import bytes_for, file_of, pictures_at, sound_of
from centina_lab.plugins import Call

if TYPE_CHECKING:
    from centina_lab.features.motion.encoders import Encoder

VideoFormat = Literal["mp4", "webm", "gif"]

MAX_VIDEO_MILLISECONDS = 300_000
MAX_VIDEO_PIXELS = 4096 * 2304


@dataclass(frozen=True)
class VideoPlan:
    """What to render: a node, the area around it, and its timing in milliseconds."""

    node: str
    area: Rect
    scale: float
    format: VideoFormat
    fps: int
    duration: float
    spans: list[tuple[float, float | None]]
    """When each animation moves."""
    clips: list[str]

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in pixels."""
        return pixel_size(self.area, self.scale)

    @property
    def times(self) -> list[float]:
        """The time of each frame."""
        count = max(math.ceil(self.duration * self.fps / 1000 - 1e-6), 1)
        return [1000 * frame / self.fps for frame in range(count)]

    def moves_between(self, start: float, end: float) -> bool:
        """Whether an animation plays at some point between two times."""
        return any(begins <= end and (ends is None or ends >= start) for begins, ends in self.spans)


class _Recording(NamedTuple):
    file: Path
    name: str
    clip: dict[str, Any]


def _pictures(recording: _Recording, times: list[float], longest: float) -> Iterator[str]:
    """Yield what a recording shows at each time, as a data URI. Before it starts and after it ends, it stands still."""
    clip = recording.clip
    last = max(clip["end"] - 2, clip["start"])
    wanted = [min(clip["start"] + max(time - clip.get("delay", 0), 0), last) for time in times]
    for jpeg in pictures_at(recording.file, recording.name, wanted, longest):
        yield f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def _mixed(sounds: list[tuple[float, bytes]], duration: float) -> bytes:
    """Mix sounds, each with its delay, into one track."""
    track = bytearray()
    for delay, sound in sounds:
        start = bytes_for(min(delay, duration))
        sound = sound[: bytes_for(duration) - start]
        shared = min(max(len(track) - start, 0), len(sound))
        pairs = zip(array("h", track[start : start + shared]), array("h", sound[:shared]), strict=True)
        together = array("h", (max(-32768, min(32767, a + b)) for a, b in pairs)).tobytes()
        track = track.ljust(start, b"\0")
        track[start : start + len(sound)] = together + sound[shared:]
    return bytes(track)


def _start_encoder(plan: VideoPlan, recordings: Iterable[_Recording], file: Path) -> Encoder:
    from centina_lab.features.motion.encoders import Encoder

    sounds = []
    for source, name, clip in recordings:
        if plan.format != "gif" and not clip.get("muted"):
            sounds.append((clip.get("delay", 0), sound_of(source, name, clip["start"], clip["end"])))
    return Encoder(file, plan.format, plan.size, plan.fps, _mixed(sounds, plan.duration))


async def _photograph_moment(call: Call, plan: VideoPlan, moment: Moment) -> bytes:
    root = call.draft.root_of(plan.node)
    options = {"moment": moment}
    take = partial(photograph, area=plan.area, scale=plan.scale, root=root, background="#fff", options=options)
    return (await call.in_tab(call.draft.page_of(plan.node), take)).png()


async def render_video(call: Call, plan: VideoPlan, file: Path) -> None:
    """Photograph every frame that differs from the one before, and encode them all into a file."""
    draft = call.draft
    times = plan.times
    recordings = {}
    players = {}
    for id, rect in (await call.rects(plan.clips)).items():
        record = draft[id]
        recordings[id] = _Recording(file_of(call, record.get("attrs.src", ""), id), record["name"], record["clip"])
        # Twice its size on the canvas leaves room for a crop or an animation that enlarges it.
        longest = 2 * plan.scale * max(rect.width, rect.height) if rect else 1
        players[id] = _pictures(recordings[id], times, longest)

    def next_pictures() -> dict[str, str]:
        return {id: next(player) for id, player in players.items()}

    def close() -> None:
        with suppress(Exception):  # Whatever stopped the rendering is the error to report.
            started.result().close()

    # One thread keeps the encoder's work in order, and lets it go on while the browser draws the next frame.
    worker = ThreadPoolExecutor(1, "centina-video")
    on_worker: Callable[..., asyncio.Future[Any]] = partial(asyncio.get_running_loop().run_in_executor, worker)
    started = worker.submit(_start_encoder, plan, recordings.values(), file)
    try:
        encoder = await asyncio.wrap_future(started)
        encoding = on_worker(lambda: None)
        shown: dict[str, str] = {}
        for number, time in enumerate(times):
            await call.progress(number, len(times), f"Frame {number + 1} of {len(times)}")
            pictures = await asyncio.to_thread(next_pictures) if players else {}
            png = None
            if number == 0 or pictures != shown or plan.moves_between(times[number - 1], time):
                png = await _photograph_moment(call, plan, {"node": plan.node, "time": time, "frames": pictures})
            await encoding
            encoding = on_worker(encoder.add, png)
            shown = pictures
        await encoding
        await on_worker(encoder.finish)
    finally:
        # The file can be removed only once nothing writes to it.
        await asyncio.shield(on_worker(close))
        worker.shutdown(wait=False)
