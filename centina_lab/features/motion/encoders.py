"""Encoding frames and sound into an MP4, WebM or GIF file."""

from __future__ import annotations

import io
import math
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, cast

import av
from av.video.reformatter import ColorRange, Colorspace
from av.video.stream import VideoStream
from PIL import Image

from centina_lab.features.motion.recordings import SAMPLE_BYTES, SAMPLE_RATE, bytes_for

_BT_709 = 1
_LEVEL_4_BLOCKS = 8192
_LEVEL_4_BLOCKS_A_SECOND = 245_760
_CODECS = {"mp4": ("libx264", "yuv420p"), "webm": ("libvpx-vp9", "yuv420p"), "gif": ("gif", "pal8")}
"""The codec and the pixel format for each sort of file."""
# Encoders split their work by the number of threads, so a fixed number gives the same file everywhere.
_THREADS = 4


class Encoder:
    """Writes one video file, frame by frame. Its methods block, and must be called one at a time."""

    def __init__(
        self, file: Path, format: Literal["mp4", "webm", "gif"], size: tuple[int, int], fps: int, sound: bytes
    ) -> None:
        options = {"movflags": "+faststart"} if format == "mp4" else {}
        self._container = av.open(str(file), "w", format, container_options=options)
        self._format = format
        self._fps = fps
        self._sound = sound
        self._count = self._sound_written = 0
        self._frame: Any = None
        codec, pixels = _CODECS[format]
        self._video = cast(VideoStream, self._container.add_stream(codec, fps, _options(format, size, fps)))
        context = self._video.codec_context
        context.width, context.height = size
        context.pix_fmt = pixels
        context.thread_count = _THREADS
        self._audio: Any = None
        if format != "gif":
            context.colorspace = context.color_primaries = context.color_trc = _BT_709
            context.color_range = ColorRange.MPEG
            # The App Store refuses a preview without a stereo track, even a silent one.
            self._audio = self._container.add_stream("aac" if format == "mp4" else "libopus", SAMPLE_RATE)
            self._audio.codec_context.layout = "stereo"
            self._audio.codec_context.bit_rate = 256_000 if format == "mp4" else 128_000

    def add(self, png: bytes | None) -> None:
        """Add the next frame. `None` shows the last one again."""
        if png is not None:
            self._frame = self._converted(Image.open(io.BytesIO(png)).convert("RGB"))
        self._frame.pts = self._count
        self._frame.time_base = Fraction(1, self._fps)
        self._container.mux(self._video.encode(self._frame))
        self._count += 1
        if self._audio:
            self._add_sound(bytes_for(1000 * self._count / self._fps))

    def finish(self) -> None:
        """Write what the codecs still hold, and close the file."""
        for stream in filter(None, (self._video, self._audio)):
            self._container.mux(stream.encode(None))
        self.close()

    def close(self) -> None:
        """Close the file, finished or not."""
        self._container.close()

    def _converted(self, image: Image.Image) -> av.VideoFrame:
        if self._format != "gif":
            colors: dict[str, Any] = {"dst_colorspace": Colorspace.ITU709, "dst_color_range": ColorRange.MPEG}
            frame: av.VideoFrame = av.VideoFrame.from_image(image)  # type: ignore[no-untyped-call]
            return frame.reformat(format="yuv420p", **colors)
        # A palette for each frame, since one for the whole video would need all its frames in memory.
        indexed = image.quantize(palette=image.reduce(2).quantize(256, Image.Quantize.MEDIANCUT))
        frame = av.VideoFrame(*image.size, "pal8")
        pixels, palette = frame.planes
        pixels.update(indexed.tobytes("raw", "P", pixels.line_size))
        red_green_blue = bytes(indexed.getpalette() or ()).ljust(768, b"\0")
        palette.update(Image.frombytes("RGB", (256, 1), red_green_blue).convert("RGBA").tobytes("raw", "BGRA"))
        return frame

    def _add_sound(self, end: int) -> None:
        start = self._sound_written
        self._sound_written = end
        frame = av.AudioFrame("s16", "stereo", (end - start) // SAMPLE_BYTES)
        frame.planes[0].update(self._sound[start:end].ljust(end - start, b"\0"))
        frame.sample_rate = SAMPLE_RATE
        frame.pts = start // SAMPLE_BYTES
        self._container.mux(self._audio.encode(frame))


def _options(format: str, size: tuple[int, int], fps: int) -> dict[str, str]:
    if format == "webm":
        return {"crf": "28", "b": "0", "deadline": "realtime", "cpu-used": "6", "row-mt": "1"}
    blocks = math.ceil(size[0] / 16) * math.ceil(size[1] / 16)
    level = {"level": "4.0"} if blocks <= _LEVEL_4_BLOCKS and blocks * fps <= _LEVEL_4_BLOCKS_A_SECOND else {}
    return {"profile": "high", "preset": "veryfast", "crf": "17", **level} if format == "mp4" else {}
