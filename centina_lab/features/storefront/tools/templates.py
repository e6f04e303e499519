"""The tools that put templates on artboards."""

from __future__ import annotations

from functools import partial
from typing import Annotated, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.values import Color
from centina_lab.core.render.photo import photograph
from centina_lab.core.tools.dispatch import run
from centina_lab.core.tools.documents import CreateFile, create_file
from centina_lab.core.tools.nodes import Name
from centina_lab.core.tools.registry import LONG, PageArg
from centina_lab.core.workspace.call import Request
from centina_lab.features.assets.fetch import is_remote
from centina_lab.features.assets.sources import Source, read_image
from centina_lab.features.locales.exchange import code_for
from centina_lab.features.locales.model import LanguageTag, base_code
from centina_lab.features.locales.writing import translate_image, translate_text
from centina_lab.features.storefront import boards, devices, messages, templating
from centina_lab.features.storefront.boards import ArtboardInfo
from centina_lab.features.storefront.element_fields import ElementFields, Words
from centina_lab.features.storefront.elements import update_element
from centina_lab.features.storefront.fitting import pristine
from centina_lab.features.storefront.fitting.fit import Fit
from centina_lab.features.storefront.fitting.memory import forget_sizes
from centina_lab.features.storefront.fitting.resizing import resize_boards, run_fit
from centina_lab.features.storefront.presets import DeviceKind
from centina_lab.features.storefront.templates import TEMPLATES
from centina_lab.features.storefront.tools.artboards import Sized
from centina_lab.plugins import Args, Call, Draft, Effect, ImageResult, NoArgs, SubjectId, ToolError, tool

_CHARACTERS_PER_ROW = 500
_PICTURE_SIDE = 440


class ScreenshotTemplateRow(TypedDict):
    """A template that apply_template takes."""

    id: str
    name: str
    description: str


class ScreenshotTemplateList(TypedDict):
    """Every template."""

    templates: list[ScreenshotTemplateRow]


@tool("storefront", Effect.READ, needs_document=False)
async def list_templates(call: Call, args: NoArgs) -> ScreenshotTemplateList:
    """The templates. Each has a headline, a subtitle and a device, and lays itself out for any size."""
    return {
        "templates": [{"id": id, "name": each.name, "description": each.description} for id, each in TEMPLATES.items()]
    }


class PreviewTemplates(Args):
    """The arguments of preview_templates."""

    artboard_id: SubjectId | None = Field(None, description="Show them with this board's size, words and screenshot.")


@tool("storefront", Effect.READ, seconds=LONG)
async def preview_templates(call: Call, args: PreviewTemplates) -> ImageResult[ScreenshotTemplateList]:
    """The templates with a small picture of each, in the same order. Nothing is changed."""
    board = args.artboard_id and boards.target_board(call, args.artboard_id, edit=False)
    call.leave_queue()
    images = [("image/png", await _picture_of(call, template, board)) for template in TEMPLATES]
    return ImageResult(await list_templates(call, NoArgs()), images)


async def _picture_of(call: Call, template: str, board: str | None) -> str:
    with call.trial() as draft:
        id = board or await boards.add_board(
            call, _scratch_page(draft), None, boards.chosen_format(None, None, None, None)
        )
        device = pristine.template_device(draft, id) or {}
        draft.update(id, {"visible": None})
        await templating.lay_out_template(
            call, id, template, 0, None, device.get("kind"), device.get("landscape", False) if device else None
        )
        area = (await call.rects([id]))[id] or Rect(0, 0, 1, 1)
        scale = min(_PICTURE_SIDE / max(area.width, area.height, 1), 1)
        work = partial(photograph, area=area, scale=scale, root=id, background="#fff")
        return (await call.in_tab(draft.page_of(id), work)).data


def _scratch_page(draft: Draft) -> str:
    return draft.add_page("Templates")


class Slots(Args):
    """What fills a template in one language."""

    headline: Words | None = None
    subtitle: Words | None = Field(None, description="Empty hides it.")
    screenshot_src: Source | None = None


class Screen(Slots):
    """One artboard of a set, with what fills its template."""

    name: Name | None = None
    artboard_id: SubjectId | None = None
    translations: dict[LanguageTag, Slots] | None = Field(
        None, description="By locale: {headline?, subtitle?, screenshotSrc?}. A new locale is added."
    )


class TemplateOptions(Sized):
    """The base for the arguments of a tool that applies a template."""

    template: str
    screens: Annotated[list[Screen], Field(min_length=1, max_length=100)] | None = None
    accent: Color | None = Field(None, description="Your brand's colour, instead of the template's.")
    device: DeviceKind | None = Field(None, description="Default: the one that suits the preset.")


class ApplyTemplate(TemplateOptions, Slots):
    """The arguments of apply_template."""

    artboard_id: SubjectId | None = Field(
        None, description="Without screens, the board to put it on. Default: the active one."
    )
    reset: bool = Field(False, description="Take back the styling that was given to the template by hand.")
    page: PageArg = None


class TemplateSlotIds(TypedDict):
    """The nodes that hold an artboard's words and its device. Null for one that was deleted."""

    headline: str | None
    subtitle: str | None
    screenshot: str | None


class TemplatedArtboard(ArtboardInfo):
    """An artboard that has a template."""

    slots: TemplateSlotIds


class TemplatedArtboards(TypedDict):
    """The artboards that the template is on. `ids` has them all, and `artboards` as many as fit in the reply."""

    template: str
    ids: list[str]
    artboards: list[TemplatedArtboard]
    named: dict[str, str]
    """The id of each slot, under a name such as `Screen 1/headline`."""


@tool("storefront", Effect.WRITE, seconds=LONG, method_returns="nodes")
async def apply_template(call: Call, args: ApplyTemplate) -> TemplatedArtboards:
    """Put a template on one artboard, or on one for each of `screens`, and fill in headlines and screenshots.

    A screen goes to its nodeId, else to the page's board of its name and size, else to a new board; names default
    to "Screen 1" and on. So calling it again updates the set. A board that has the template keeps its edits, also
    with another accent, device or size. Another template replaces their styling and says so. It keeps the words,
    screenshots and translations, and the elements that you added.
    """
    draft = call.draft
    template = templating.find_template(args.template)
    screens = _screens_by_path(call, args)
    rows: dict[str, TemplatedArtboard] = {}
    for number, (path, screen) in enumerate(screens.items()):
        await call.progress(number, len(screens), screen.name or "")
        id = await _board_for(call, args, screen, number, path)
        if id in rows:
            problem = "An earlier screen goes to the same board."
            raise ToolError(problem, fix="Give each its own name.", path=f"{path}name")
        await resize_boards(call, {id: args.format(await boards.format_of(call, id))})
        await _lay_out(call, args, template, id, screen)
        await _fill(call, id, screen, path)
        slots: TemplateSlotIds = {
            "headline": templating.slot_of(draft, id, "headline"),
            "subtitle": templating.slot_of(draft, id, "subtitle"),
            "screenshot": templating.slot_of(draft, id, "screenshot"),
        }
        rows[id] = {**await boards.describe(call, id), "slots": slots}
    boards.activate(call, next(iter(rows)))
    listed = list(rows.values())[: call.reply_room // _CHARACTERS_PER_ROW]
    named = {f"{row['name']}/{slot}": str(node) for row in listed for slot, node in row["slots"].items() if node}
    return {"template": template, "ids": list(rows), "artboards": listed, "named": named}


def _screens_by_path(call: Call, args: ApplyTemplate) -> dict[str, Screen]:
    """Return each screen under its path in the arguments. Without `screens`, the call itself describes one."""
    names = ("headline", "subtitle", "screenshotSrc", "artboardId")
    single = {name: value for name, value in args.given().items() if name in names}
    if args.screens:
        for name, value in single.items():
            if value is not None:
                raise ToolError("With screens, it goes in each of them.", path=name)
        return {f"screens[{number}].": screen for number, screen in enumerate(args.screens)}
    if not single.get("artboardId") and boards.boards_on(call.draft, call.page(args.page)):
        single["artboardId"] = boards.target_board(call, None)
    return {"": Screen.model_validate(single)}


async def _board_for(call: Call, args: ApplyTemplate, screen: Screen, number: int, path: str) -> str:
    """Find or make the board that a screen goes to."""
    draft = call.draft
    if screen.artboard_id:
        id = boards.target_board(call, screen.artboard_id, f"{path}artboardId")
        draft.update(id, {"name": screen.name or draft[id]["name"]})
        return id
    page = call.page(args.page)
    call.edits_page(page, "page")
    formats = {id: await boards.format_of(call, id) for id in boards.boards_on(draft, page)}
    name = screen.name or f"Screen {number + 1}"
    same_name = [id for id in formats if draft[id]["name"] == name]
    default = None
    if formats and args.width is None and args.height is None:
        default = formats[same_name[0] if same_name else list(formats)[-1]]
    format = args.format(default)
    for id in same_name:
        if formats[id] == format:
            return boards.target_board(call, id, f"{path}name")
    return await boards.add_board(call, page, name, format)


async def _lay_out(call: Call, args: ApplyTemplate, template: str, id: str, screen: Screen) -> None:
    """Put the template on a board. Where the board has it already, only a new accent or device changes anything."""
    draft = call.draft
    applied = draft[id].get("template", {})
    device = pristine.template_device(draft, id) or {}
    if applied.get("id") == template and not args.reset:
        kind = None if args.device == device.get("kind") else args.device
        if kind or args.accent not in (None, applied["accent"]):
            format = await boards.format_of(call, id)
            await run_fit(Fit(call, id, format, format, kind), args.accent)
            forget_sizes(draft, id)
        return
    await _warn_of_styling(call, id)
    index = boards.boards_on(draft, draft.parent(id)).index(id)
    frame = templating.slot_of(draft, id, "screenshot")
    # A screenshot decides which way up its device is.
    landscape = "landscape" in device if frame and devices.part_of(draft, frame, "content") else None
    await templating.lay_out_template(
        call, id, template, index, args.accent, args.device or device.get("kind"), landscape
    )
    forget_sizes(draft, id)
    if not applied and screen.headline and screen.subtitle is None:
        templating.fill_text(call, id, "subtitle", "", "")


async def _warn_of_styling(call: Call, board: str) -> None:
    """Name what was styled by hand, and is about to get a template's style."""
    draft = call.draft
    styled = [] if draft[board].get("style.fills", boards.BLANK) == boards.BLANK else [board]
    if pristine.has_template(draft[board]):
        untouched = await pristine.pristine_of(call, board, await boards.format_of(call, board))
        styled = list(pristine.changed_by_hand(draft, board, untouched.parts))
    if styled:
        parts = name_some(("the background" if id == board else f"“{draft[id]['name']}”" for id in styled), quotes="")
        draft.warnings.append(messages.STYLING_REPLACED(id=board, name=draft[board]["name"], parts=parts))


async def _fill(call: Call, board: str, screen: Screen, path: str) -> None:
    await _fill_base(call, board, screen, path)
    for tag, slots in (screen.translations or {}).items():
        where = f"{path}translations.{tag}"
        code = code_for(call, tag, where)
        if code == base_code(call.draft):
            await _fill_base(call, board, slots, f"{where}.")
        else:
            await _fill_locale(call, board, slots, code, f"{where}.")


async def _fill_base(call: Call, board: str, slots: Slots, path: str) -> None:
    for slot, text in (("headline", slots.headline), ("subtitle", slots.subtitle)):
        if text is not None:
            templating.fill_text(call, board, slot, text, path + slot)
    if slots.screenshot_src:
        device = templating.editable_slot(call, board, "screenshot", f"{path}screenshotSrc")
        if device:
            fields = ElementFields.model_validate({"screenshotSrc": slots.screenshot_src})
            await update_element(call, device, fields, path)


async def _fill_locale(call: Call, board: str, slots: Slots, code: str, path: str) -> None:
    for slot, text in (("headline", slots.headline), ("subtitle", slots.subtitle)):
        node = None if text is None else templating.editable_slot(call, board, slot, path + slot)
        if node:
            translate_text(call, node, code, text, path + slot)
    if slots.screenshot_src:
        device = templating.editable_slot(call, board, "screenshot", f"{path}screenshotSrc")
        if device:
            await translate_image(call, device, code, slots.screenshot_src, f"{path}screenshotSrc")


class CreateProject(TemplateOptions):
    """The arguments of create_project_from_template."""

    name: Annotated[str, Field(min_length=1, description="Of the new document.")] = "screenshots"


class TemplatedProject(TemplatedArtboards):
    """The new document, and its artboards."""

    fileId: str
    path: str
    url: NotRequired[str]
    rev: int


@tool("storefront", Effect.OUTSIDE, seconds=LONG, needs_document=False)
async def create_project_from_template(call: Call, args: CreateProject) -> TemplatedProject:
    """Make a new document with a template's boards, as apply_template does, and work on it from now on. Without
    `screens` it has three boards to fill in.
    """
    fields = {name: value for name, value in args.given().items() if name != "name"}
    if not args.screens:
        fields["screens"] = [{}, {}, {}]
    await _check_before_making(call, args)
    made = await create_file(call, CreateFile(name=args.name))
    applied = await run(call.workspace, call.caller, Request("apply_template", fields, progress=call.request.progress))
    return cast(TemplatedProject, {**made, **applied.result})


async def _check_before_making(call: Call, args: CreateProject) -> None:
    """Refuse what apply_template would refuse, so that a refusal leaves no empty document behind."""
    templating.find_template(args.template)
    args.format(None)
    names = [screen.name or f"Screen {number + 1}" for number, screen in enumerate(args.screens or ())]
    for number, screen in enumerate(args.screens or ()):
        if screen.artboard_id or names.index(names[number]) < number:
            fix = "Give each a name, and no artboardId."
            call.refuse(f"screens[{number}]", "It names a board that is not its own.", fix)
        for slots in (screen, *(screen.translations or {}).values()):
            path = f"screens[{number}].screenshotSrc"
            if slots.screenshot_src and not screen.screenshot_src:
                call.refuse(path, "A locale has a screenshot, and the base language has none.")
            elif slots.screenshot_src and not is_remote(slots.screenshot_src.strip()):
                await read_image(call, slots.screenshot_src.strip(), path)
    call.check()
