"""The tools that upload recordings and export videos."""

from __future__ import annotations

import asyncio
import base64
import tempfile
from pathlib import Path
from typing import Annotated, Any, NotRequired, cast, get_args

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.model.messages import BAD_ARGUMENTS
from centina_lab.core.model.times import Time
from centina_lab.core.model.values import Number
from centina_lab.core.tools.registry import INTERNAL, LONG
from centina_lab.core.workspace.paths import file_stem
from centina_lab.core.workspace.staging import staged
from centina_lab.features.assets.hooks import UploadLimit, upload_limit
from centina_lab.features.assets.library import describe_asset, folder_of
from centina_lab.features.assets.tools import UploadAsset
from centina_lab.features.assets.uploads import SUFFIXES, read_upload
from centina_lab.features.exporter.tools.packing import DeliveredFile, Saved
from centina_lab.features.hooks import VideoFacts, VideoSize, default_frame, video_size, video_warnings
from centina_lab.features.motion import messages
from centina_lab.features.motion.queries import TIMELINES
from centina_lab.features.motion.recordings import MAX_RECORDING_BYTES, file_of, require_av, store_recording
from centina_lab.features.motion.rendering import (
    MAX_VIDEO_MILLISECONDS,
    MAX_VIDEO_PIXELS,
    VideoFormat,
    VideoPlan,
    render_video,
)
from centina_lab.plugins import Args, Call, Effect, SubjectId, ToolError, ViewingArgs, tool

_DEFAULT_FPS = 30
_GIF_FPS = 20
_MAX_GIF_FPS = 50
_GIF_SIDE = 960
_MAX_CROP = 0.02
_PART_BYTES = 2 * 2**20

upload_limit(UploadLimit("recording", "a recording", MAX_RECORDING_BYTES, "Shorten it, or save it at a lower quality."))


class UploadedRecording(TypedDict):
    """A recording that the document keeps."""

    mediaId: str
    src: str
    name: str
    mimeType: str
    bytes: int
    width: int
    height: int
    duration: float
    """In milliseconds."""
    hasAudio: bool


@tool("motion", Effect.WRITE, seconds=LONG, method_first="path", open_world=True)
async def upload_recording(call: Call, args: UploadAsset) -> UploadedRecording:
    """Keep a screen recording (MP4, MOV or WebM) with the document, and get its `mediaId`, size and `duration` in
    milliseconds. add_elements shows it as a `video` or in a `video-device`.
    """
    await require_av()
    upload = await read_upload(call, args.path, args.url, args.data, SUFFIXES, MAX_RECORDING_BYTES, MAX_REQUEST_BYTES)
    id = await store_recording(call, upload.data, args.name or upload.name)
    return cast(UploadedRecording, {"mediaId": id, **describe_asset(id, call.draft[id])})


class ReadRecording(Args):
    """The arguments of read_recording."""

    src: str
    offset: Annotated[int, Field(ge=0, le=2**40)] = 0


class RecordingPart(TypedDict):
    """A part of a recording's file."""

    mimeType: str
    data: str
    """Its bytes in base64."""
    isLast: bool


@tool(INTERNAL, Effect.READ)
async def read_recording(call: Call, args: ReadRecording) -> RecordingPart:
    """Give a view a recording part by part, so that its edits do not wait behind a large file."""
    call.release()
    path = file_of(call, args.src, "src")

    def read() -> tuple[bytes, bool]:
        with path.open("rb") as file:
            file.seek(args.offset)
            return file.read(_PART_BYTES), not file.read(1)

    data, is_last = await asyncio.to_thread(read)
    mime_type = folder_of(call).mime_type(path.stem) or ""
    return {"mimeType": mime_type, "data": base64.b64encode(data).decode(), "isLast": is_last}


class ExportVideo(Saved, ViewingArgs):
    """The arguments of export_video."""

    artboard_id: SubjectId | None = Field(
        None, description="An artboard, or any other node. Default: the active artboard."
    )
    path: str | None = Field(None, description="An .mp4, .webm or .gif file. Default: the board's name.")
    format: VideoFormat | None = Field(None, description="Default: by the path, else mp4.")
    fps: Annotated[int, Field(ge=1, le=60)] | None = Field(None, description="Default: 30, and 20 for a GIF.")
    duration: Time | None = Field(None, description="Milliseconds, or text such as '15s'. Default: the board's.")
    scale: Annotated[Number, Field(gt=0, le=16)] | None = Field(
        None, description="Default: 1; a GIF shrinks to 960 px."
    )
    preset: str | None = Field(None, description="Instead of scale, the size to make, such as ios-preview.")


class ExportedVideo(DeliveredFile):
    """The video: its `path`, `url` and `bytes`, or with save: false its `name`, `mimeType` and `data`."""

    bytes: NotRequired[int]
    format: VideoFormat
    fps: int
    frames: int
    duration: int
    """In milliseconds."""
    width: int
    height: int
    warnings: list[str]


@tool("motion", Effect.OUTSIDE, seconds=LONG, method_first="path")
async def export_video(call: Call, args: ExportVideo) -> ExportedVideo:
    """Play an artboard's timeline frame by frame into an H.264 MP4 with a stereo track, a WebM or a GIF. It reports
    progress, and leaves no file if it is cancelled or fails. An App Store preview has a preset such as `ios-preview`
    and lasts 15 to 30 seconds.
    """
    id = args.artboard_id or _default_frame(call)
    stem = file_stem(call.node(id, "artboardId")["name"]) or "video"
    suffix = Path(args.path or "").suffix.lower()[1:]
    format: Any = args.format or (suffix if suffix in get_args(VideoFormat) else "mp4")
    name = f"{stem}.{format}"
    file = args.file(call, name)
    if file is None and call.caller.actor.kind == "agent":
        raise ToolError("A film does not fit in a reply.", fix="Leave out save, and use the file's url.", path="save")
    await require_av()
    call.leave_queue()
    plan = await _plan(call, id, format, args)
    reply: ExportedVideo = {
        "format": format,
        "fps": plan.fps,
        "frames": len(plan.times),
        "duration": round(1000 * len(plan.times) / plan.fps),
        "width": plan.size[0],
        "height": plan.size[1],
        "warnings": _warnings(call, plan),
    }
    if file:
        with staged(file.parent, "path") as stand_in:
            await render_video(call, plan, stand_in(file))
        return {**call.file_reply(file), "bytes": file.stat().st_size, **reply}
    with tempfile.TemporaryDirectory() as folder:
        made = Path(folder, "video")
        await render_video(call, plan, made)
        return {**await args.deliver(call, None, name, await asyncio.to_thread(made.read_bytes)), **reply}


async def _plan(call: Call, id: str, format: VideoFormat, args: ExportVideo) -> VideoPlan:
    """Work out the length, the area and the size of the video, and refuse one that is past a limit."""
    rect = (await call.rects([id]))[id]
    timeline = (await call.ask_each(TIMELINES, [id]))[id]
    if not (rect and rect.width and rect.height and timeline):
        raise ToolError("It is hidden or empty.", fix="Show it, or give it a size.", path="artboardId")
    duration = args.duration or timeline["length"]
    if not duration:
        raise ToolError(messages.NOTHING_MOVES(id=id, name=call.draft[id]["name"]), path="duration")
    if duration > MAX_VIDEO_MILLISECONDS:
        problem = f"The film would last {duration / 1000:g} seconds, and the limit is {MAX_VIDEO_MILLISECONDS // 1000}."
        raise ToolError(problem, fix="Give a shorter duration, or trim the recording.", path="duration")

    width, height, scale = _pixels(rect, format, args)
    if width * height > MAX_VIDEO_PIXELS:
        raise ToolError(f"The film would be {width}×{height}, which is past 4K.", fix="Lower the scale.", path="scale")
    area = Rect(rect.x, rect.y, width / scale, height / scale)
    if args.preset:
        # The crop is centred, in whole pixels, since half a pixel would blur every edge.
        left = (rect.width - area.width) * scale // 2 / scale
        top = (rect.height - area.height) * scale // 2 / scale
        area = area._replace(x=rect.x + max(left, 0), y=rect.y + max(top, 0))

    fps = args.fps or (_GIF_FPS if format == "gif" else _DEFAULT_FPS)
    if format == "gif" and fps > _MAX_GIF_FPS:
        raise ToolError("Browsers play a GIF at 50 frames a second at most.", fix="Use 20, 25 or 50.", path="fps")
    return VideoPlan(id, area, scale, format, fps, duration, timeline["spans"], timeline["clips"])


def _pixels(rect: Rect, format: VideoFormat, args: ExportVideo) -> tuple[int, int, float]:
    """Return the video's width and height, and the scale at which the node is drawn."""
    # H.264 and VP9 keep colour for squares of four pixels, so their sides must be even.
    step = 1 if format == "gif" else 2
    if args.preset is None:
        scale = args.scale or (min(1, _GIF_SIDE / max(rect.width, rect.height)) if format == "gif" else 1)
        width, height = (max(round(side * scale) // step * step, step) for side in (rect.width, rect.height))
        return width, height, scale
    preset = _named_size(args.preset)
    width = preset.width // step * step
    height = preset.height // step * step
    fitting, covering = sorted((width / rect.width, height / rect.height))
    fix = f"It is {preset.width}×{preset.height}."
    if args.scale:
        raise ToolError("Give scale or preset.", fix=fix, path="preset")
    if fitting < covering * (1 - _MAX_CROP):
        raise ToolError(f"{rect.width:g}×{rect.height:g} has another shape than {preset.id}.", fix=fix, path="preset")
    return width, height, covering


def _default_frame(call: Call) -> str:
    for choose in default_frame:
        return choose(call)
    raise ToolError(
        BAD_ARGUMENTS(problem="It names nothing to export."), fix="Give the id of a frame.", path="artboardId"
    )


def _named_size(name: str) -> VideoSize:
    for find in video_size:
        return find(name)
    raise ToolError("Presets need the storefront feature, which is not installed.", fix="Give scale.", path="preset")


def _warnings(call: Call, plan: VideoPlan) -> list[str]:
    facts = VideoFacts(call.draft[plan.node], plan.format, plan.size, plan.fps, plan.duration / 1000)
    return [warning for check in video_warnings for warning in check(facts)]
