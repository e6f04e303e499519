"""Reading recordings. They are decoded here and not in a browser, so that a video is the same on every machine."""

from __future__ import annotations

import asyncio
import importlib
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PIL import Image

from centina_lab.core.extras import install_extra
from centina_lab.core.model.records import patched
from centina_lab.core.model.values import brief
from centina_lab.features.assets.colors import ColorSpace, has_highlights, to_srgb
from centina_lab.features.assets.library import checked_media, folder_of, store_asset
from centina_lab.features.motion import messages
from centina_lab.features.motion.model import CLIP_ATTRIBUTE, Clip
from centina_lab.plugins import Call, Record, ToolError

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.video.frame import VideoFrame

MAX_RECORDING_BYTES = 200 * 2**20
SAMPLE_RATE = 48_000
SAMPLE_BYTES = 4
"""Sound is mixed as 16-bit stereo."""

_MAX_PIXELS = 8192 * 4352
_CONTAINERS = "mov,matroska,webm"
_BT_709 = 1
_UNSPECIFIED = 2
_HIGH_DEFINITION = 720
_SAMPLED_FRAMES = 5
_SAMPLE_SIDE = 160
_SOUND_PADDING = 60
"""The milliseconds by which an encoder's blocks of sound may be off."""
_TIME_SLACK = 1.0
"""Containers round their timestamps to a millisecond."""


class RecordingInfo(NamedTuple):
    """A recording's size when upright, and its length in milliseconds."""

    width: int
    height: int
    duration: float
    has_audio: bool


async def require_av() -> None:
    """Import the optional package that reads and writes video, or say how to install it."""
    try:
        await asyncio.to_thread(importlib.import_module, "av")
    except ImportError:
        fix = f"Run: {install_extra('video')}"
        raise ToolError("Video needs a package that is not installed.", fix=fix) from None


@contextmanager
def _opened(source: Path | bytes, name: str) -> Iterator[InputContainer]:
    import av

    try:
        # Other demuxers, such as that of playlists, would follow addresses in the file.
        options = {"format_whitelist": _CONTAINERS}
        file = io.BytesIO(source) if isinstance(source, bytes) else str(source)
        with av.open(file, "r", options=options) as container:
            if not container.streams.video:
                raise ToolError(f"{name} has no pictures, only sound.", fix="Use a screen recording.")
            yield container
    except av.FFmpegError as error:
        fix = "It may be damaged or cut short. Save it again as MP4, MOV or WebM."
        raise ToolError(f"{name} cannot be played: {error.strerror}.", fix=fix) from None


def _milliseconds(frame: Any, container: InputContainer) -> float:
    return float((frame.time or 0) * 1000 - (container.start_time or 0) / 1000)


def probe(data: bytes, name: str) -> RecordingInfo:
    """Measure a recording, and refuse one that cannot be played. `name` is for messages."""
    with _opened(data, name) as container:
        stream = container.streams.video[0]
        width, height = stream.codec_context.width, stream.codec_context.height
        if width * height > _MAX_PIXELS:
            raise ToolError(f"{name} is {width}×{height}, which is past 8K.", fix="Scale it down.")
        first = next(container.decode(stream), None)
        if first is None:
            raise ToolError(f"{name} has no frame.", fix="Record it again.")
        size = (first.height, first.width) if first.rotation % 180 else (first.width, first.height)
    # The header's length cannot be trusted: a browser's recorder writes none, and a file may be cut short.
    with _opened(data, name) as container:
        ends = {"video": 0.0, "audio": 0.0}
        for packet in container.demux(*container.streams.video[:1], *container.streams.audio[:1]):
            if packet.pts is not None and packet.time_base:
                end = float((packet.pts + (packet.duration or 0)) * packet.time_base) * 1000
                ends[packet.stream.type] = max(ends[packet.stream.type], end - (container.start_time or 0) / 1000)
        # A recorder writes no frames while the screen stands still, but its sound goes on.
        duration = ends["audio"] if ends["audio"] > ends["video"] + _SOUND_PADDING else ends["video"]
        return RecordingInfo(*size, max(round(duration), 1), bool(container.streams.audio))


def _as_image(frame: VideoFrame, longest: float | None) -> Image.Image:
    """Give a frame's red, green and blue as the recording codes them, with no more than `longest` pixels a side."""
    scale = min(1, longest / max(frame.width, frame.height)) if longest else 1
    width, height = (max(round(side * scale), 1) for side in (frame.width, frame.height))
    # Players take a high-definition recording that names no matrix for BT.709, and FFmpeg for BT.601.
    if frame.colorspace == _UNSPECIFIED and frame.height >= _HIGH_DEFINITION:
        frame.colorspace = _BT_709
    if frame.format.components[0].bits > 8:
        # FFmpeg's own way down to 8 bits loses two levels, which in HDR is a visible grey for white.
        [plane] = frame.reformat(width, height, "rgb48le", interpolation="AREA").planes
        return Image.frombytes("RGB", (width, height), bytes(plane), "raw", "RGB;16L", plane.line_size)
    image: Image.Image = frame.to_image(width=width, height=height, interpolation="AREA")  # type: ignore[no-untyped-call]
    return image


@lru_cache(64)
def _colors_of(file: Path, name: str) -> tuple[ColorSpace, bool]:
    """Give a recording's colour space, and whether it has highlights. One answer for all frames cannot flicker."""
    with _opened(file, name) as container:
        stream = container.streams.video[0]
        space = ColorSpace(stream.codec_context.color_primaries, stream.codec_context.color_trc)
        for number in range(_SAMPLED_FRAMES if space.is_hdr else 0):
            container.seek((container.duration or 0) * number // _SAMPLED_FRAMES + (container.start_time or 0))
            frame = next(container.decode(stream), None)
            if frame and has_highlights(_as_image(frame, _SAMPLE_SIDE), space):
                return space, True
    return space, False


def pictures_at(file: Path, name: str, times: list[float], longest: float | None = None) -> Iterator[bytes]:
    """Yield what shows at each of some rising times, as an upright JPEG with no more than `longest` pixels a side."""
    shown = None
    jpeg = b""
    for frame in _frames_at(file, name, times):
        if frame is not shown:
            shown = frame
            image = to_srgb(_as_image(frame, longest), *_colors_of(file, name))
            encoded = io.BytesIO()
            image.rotate(frame.rotation, expand=True).save(encoded, "JPEG", quality=95, subsampling=0)
            jpeg = encoded.getvalue()
        yield jpeg


def _frames_at(file: Path, name: str, times: list[float]) -> Iterator[VideoFrame]:
    """Yield the frame that shows at each of some rising times. It is the same one while the picture stands still."""
    with _opened(file, name) as container:
        stream = container.streams.video[0]
        stream.codec_context.thread_type = "AUTO"
        if times[0]:
            container.seek(int(times[0] * 1000) + (container.start_time or 0))
        frames = container.decode(stream)
        shown = next(frames, None)
        if shown is None:
            raise ToolError(f"{name} has no frame at {times[0]:g} ms.", fix="Trim it earlier.")
        coming = next(frames, None)
        for time in times:
            while coming and _milliseconds(coming, container) <= time + _TIME_SLACK:
                shown = coming
                coming = next(frames, None)
            yield shown


def sound_of(file: Path, name: str, start: float, end: float) -> bytes:
    """Return a recording's sound between two times. Where the recording has a gap, the sound has silence."""
    import av

    sound = bytearray()
    first_time = None
    with _opened(file, name) as container:
        resampler = av.AudioResampler("s16", "stereo", SAMPLE_RATE)
        for frame in container.decode(audio=0) if container.streams.audio else ():
            time = _milliseconds(frame, container)
            if time > end:
                break
            if time + 1000 * frame.samples / frame.sample_rate <= start:
                continue
            if first_time is None:
                first_time = time
            gap = bytes_for(time - first_time) - len(sound)
            if gap > bytes_for(_SOUND_PADDING):
                sound += bytes(gap)
            for part in resampler.resample(frame):
                sound += bytes(part.planes[0])[: part.samples * SAMPLE_BYTES]
    too_early = 0 if first_time is None else bytes_for(start - first_time)
    aligned = sound[too_early:] if too_early >= 0 else bytearray(-too_early) + sound
    return bytes(aligned[: bytes_for(end - start)])


def bytes_for(milliseconds: float) -> int:
    """Return how many bytes of sound last so long."""
    return round(milliseconds * SAMPLE_RATE / 1000) * SAMPLE_BYTES


async def store_recording(call: Call, data: bytes, name: str) -> str:
    """Keep a recording with the document, and return its asset's id."""
    await require_av()
    await checked_media(data, name, ["video"])
    info = await asyncio.to_thread(probe, data, name)
    id = (await store_asset(call, data, name, ["video"])).removeprefix("asset:")
    call.draft.update(
        id, {"width": info.width, "height": info.height, "duration": info.duration, "hasAudio": info.has_audio}
    )
    return id


def file_of(call: Call, reference: str, path: str = "mediaId") -> Path:
    """Return the file of a recording that the document keeps. `reference` is its id, perhaps after `asset:`."""
    id = reference.removeprefix("asset:")
    file = folder_of(call).find(id)
    if file is None or not (folder_of(call).mime_type(id) or "").startswith("video/"):
        raise ToolError(messages.NO_SUCH_RECORDING(given=brief(reference)), path=path)
    return file


async def clip_fields(call: Call, record: Record, media_id: str | None, changes: Record, path: str) -> Record:
    """Return the fields that make a video node play a part of a recording.

    `changes` are to its clip. `None` in them restores a default.
    """
    await require_av()
    file = file_of(call, media_id or record.get("attrs.src", ""), f"{path}mediaId")
    asset = call.draft.get(file.stem) or {}
    src = f"asset:{file.stem}"
    name = asset.get("name", file.name)
    length = asset.get("duration")
    if length is None:  # It came with a paste or an import.
        length = (await asyncio.to_thread(lambda: probe(file.read_bytes(), name))).duration
    old = record.get("clip", {})
    kept = old if src == record.get("attrs.src") else patched(old, {"start": None, "end": None})
    clip = {"start": 0, "end": length} | patched(kept, changes)
    end = min(clip["end"], length)
    if clip["start"] >= end:
        problem = messages.EMPTY_CLIP(start=clip["start"], end=clip["end"], name=name, length=length)
        raise ToolError(problem, path=f"{path}trimStart")
    fields = {"clip": {**clip, "end": end}, "attrs.src": src, "attrs.playsinline": "", "attrs.controls": ""}
    if (src, clip["start"]) != (record.get("attrs.src"), old.get("start")):
        poster = await asyncio.to_thread(lambda: next(pictures_at(file, name, [clip["start"]])))
        fields["attrs.poster"] = await store_asset(call, poster, f"{name} at {clip['start']} ms", ["image"])
    return fields


async def play_imported(call: Call, ids: Iterable[str]) -> None:
    """A `<video>` of a stored recording becomes part of the timeline, with the clip that it was exported with."""
    for id in ids:
        record = call.draft[id]
        field = f"attrs.{CLIP_ATTRIBUTE}"
        if record["type"] == "video" and record.get("attrs.src", "").startswith("asset:") and "clip" not in record:
            try:
                clip = Clip.model_validate_json(record[field]).given() if field in record else {}
            except ValueError:
                raise ToolError(
                    f"{brief(record[field])} is not a clip.", fix=f"Remove {CLIP_ATTRIBUTE}.", path="html"
                ) from None
            call.draft.update(id, {**await clip_fields(call, record, None, clip, ""), field: None})
