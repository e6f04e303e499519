"""The tools for a document's languages and their translations."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.markup.editing import check_field
from centina_lab.core.model.derived import derive
from centina_lab.core.model.records import DOCUMENT
from centina_lab.core.model.schema import FontWeight
from centina_lab.core.model.values import Length, LineHeight, Positive
from centina_lab.core.tools.dispatch import run
from centina_lab.core.tools.paging import Offset, Paged, fit_reply
from centina_lab.core.tools.registry import LONG
from centina_lab.core.workspace.call import Request
from centina_lab.features.assets.checks import check_references
from centina_lab.features.assets.sources import Source
from centina_lab.features.chat.agents import answer_once
from centina_lab.features.chat.settings import ChatSettings
from centina_lab.features.chat.setup import Provider, choose_provider
from centina_lab.features.locales import machine, messages
from centina_lab.features.locales.model import (
    LOCAL_STYLES,
    MAX_LOCALES,
    LanguageTag,
    base_code,
    check_locale_count,
    find_locale,
    locale_id,
    locales,
    translation_of,
)
from centina_lab.features.locales.strings import (
    StringToTranslate,
    TranslationProgress,
    add_locale,
    describe_strings,
    design_strings,
    progress_of,
    strings_in,
    warn_of_unlisted_words,
    write_translation,
)
from centina_lab.features.locales.tagged_text import tag_fault
from centina_lab.features.locales.viewing import choose_locale, locale_of
from centina_lab.features.locales.writing import translate_image, translate_text
from centina_lab.plugins import Args, Call, Effect, NoArgs, Records, ToolError, tool

TranslatedText = Annotated[str, Field(max_length=20_000, coerce_numbers_to_str=True)]
Family = Annotated[str, Field(pattern=r"^[^\x00-\x1f,\"'\\;{}]{1,100}$", description="One family, from list_fonts.")]


class LocaleOverview(TranslationProgress):
    """The document's languages, and the one that the caller sees."""

    current: str


def _overview(call: Call) -> LocaleOverview:
    shown = locale_of(call)
    return {**progress_of(call.draft), "current": shown.code if shown else base_code(call.draft)}


def chosen_codes(call: Call, given: list[str] | None) -> list[str]:
    """Return the codes of the locales that a caller names, or else of all. The base language is never among them."""
    chosen = [find_locale(call.draft, text, f"locales[{n}]") for n, text in enumerate(given or ())]
    codes = list(dict.fromkeys(each.code for each in chosen or locales(call.draft) if each))
    if not codes:
        raise ToolError(messages.ONLY_BASE(base=base_code(call.draft)), path="locales")
    return codes


async def _check_font(call: Call, family: str | None, path: str) -> None:
    if problem := check_field("textStyle.fontFamily", family):
        call.refuse(path, problem)
    elif family:
        with call.under(lambda _: path):
            await check_references(call, {"textStyle.fontFamily": family}, "")


@tool("storefront", Effect.READ)
async def list_locales(call: Call, args: NoArgs) -> LocaleOverview:
    """The base language and the locales, each with how many strings are missing and stale."""
    return _overview(call)


class LocaleSettings(Args):
    """A language with its font and direction."""

    code: LanguageTag
    font: Family | None = Field(None, description="Tried first in every text.")
    direction: Literal["ltr", "rtl"] | None = Field(None, description="Default: the language's own.")
    mirror: bool | None = Field(None, description="false keeps places and rotations when the direction flips.")


class AddLocales(Args):
    """The arguments of add_locales."""

    locales: Annotated[list[LanguageTag | LocaleSettings], Field(max_length=MAX_LOCALES)] = []  # noqa: RUF012
    base: LanguageTag | None = Field(None, description="The language that the nodes are in. At first, en-US.")


@tool("storefront", Effect.WRITE, method_first="locales")
async def add_locales(call: Call, args: AddLocales) -> LocaleOverview:
    """Add languages, or change their settings. A tag names the folder of an export, so use the store's: de-DE, ja,
    ar-SA. A right-to-left locale flips the direction of text and layout, and mirrors what is placed by x.
    """
    draft = call.draft
    if args.base and locale_id(args.base) in draft:
        raise ToolError(f"{args.base} is a locale with translations of its own.", fix="Remove it first.", path="base")
    if not (args.base or args.locales):
        raise ToolError(messages.NO_LANGUAGE_GIVEN(), path="locales")
    if args.base:
        draft.update(DOCUMENT, {"baseLocale": args.base})
    for number, each in enumerate(args.locales):
        code = each if isinstance(each, str) else each.code
        given = {} if isinstance(each, str) else each.given()
        fields: dict[str, Any] = {name: given[name] for name in ("font", "direction") if name in given}
        if "mirror" in given:
            fields["unmirrored"] = True if given["mirror"] is False else None
        await _check_font(call, fields.get("font"), f"locales[{number}].font")
        add_locale(draft, code)
        if code != base_code(draft):
            draft.update(locale_id(code), fields)
        elif fields:
            call.refuse(f"locales[{number}]", f"{code} is the base language.", "Style its nodes with update_styles.")
    check_locale_count(draft.count("locale"), "locales")
    return _overview(call)


class RemoveLocales(Args):
    """The arguments of remove_locales."""

    locales: Annotated[list[str], Field(min_length=1)]


@tool("storefront", Effect.WRITE, destructive=True)
async def remove_locales(call: Call, args: RemoveLocales) -> LocaleOverview:
    """Remove languages with all their translations."""
    draft = call.draft
    for code in chosen_codes(call, args.locales):
        draft.put(locale_id(code), None)
    derive(draft)
    return _overview(call)


class SetLocale(Args):
    """The arguments of set_locale."""

    locale: str | None = Field(description="null for the base language.")


class ChosenLocale(TypedDict):
    """The language that the caller sees now."""

    locale: str
    direction: str | None
    """Null for the base language."""


@tool("storefront", Effect.READ)
async def set_locale(call: Call, args: SetLocale) -> ChosenLocale:
    """Show the design in a language from now on, to every tool that has a `locale` argument for doing so once. It
    holds for you alone. Your edits still go to the base language; set_translations writes a locale.
    """
    locale = None if args.locale is None else find_locale(call.draft, args.locale)
    choose_locale(call, locale)
    return {
        "locale": locale.code if locale else base_code(call.draft),
        "direction": locale.direction if locale else None,
    }


class Translation(Args):
    """What differs about one node in one locale."""

    id: str
    locale: str | None = None
    text: TranslatedText | None = Field(None, description="null removes the translation.")
    base_text: str | None = Field(None, description="What you translated, if the node may have changed since.")
    screenshot_src: Source | None = Field(None, description="For a device, an image or an image fill.")
    font_family: Family | None = None
    font_size: Positive | None = None
    font_weight: FontWeight | None = None
    line_height: LineHeight | None = None
    letter_spacing: Length | None = None


class SetTranslations(Args):
    """The arguments of set_translations."""

    translations: Annotated[list[Translation], Field(min_length=1, max_length=20_000)]
    locale: str | None = Field(None, description="For those that name none. Default: the one from set_locale.")


class WrittenTranslations(LocaleOverview):
    """How many translations were written, and what is still left to translate."""

    written: int


@tool("storefront", Effect.WRITE, seconds=LONG)
async def set_translations(call: Call, args: SetTranslations) -> WrittenTranslations:
    """Write what differs about nodes in a locale: their text, picture, font, font size and spacing. Where the base text
    has tags such as <1>…</1>, keep them around the matching words. A translation turns stale when its base text
    changes.
    """
    default = locale_of(call, args.locale)
    written = set()
    for number, each in enumerate(args.translations):
        path = f"translations[{number}]"
        call.edited_page = None  # One call may translate every page.
        locale = default if each.locale is None else find_locale(call.draft, each.locale, f"{path}.locale")
        if locale is None:
            fix = "Name one; set_text_content writes the base."
            call.refuse(f"{path}.locale", "It names no locale but the base.", fix)
        elif each.given().keys() <= {"id", "locale", "baseText"}:
            call.refuse(path, "It says nothing to change.", "Give text, screenshotSrc, fontFamily or fontSize.")
        elif call.find(each.id, f"{path}.id", edit=True):
            await _write(call, each, locale.code, path)
            written.add((each.id, locale.code))
    derive(call.draft)
    return {"written": len(written), **_overview(call)}


async def _write(call: Call, translation: Translation, code: str, path: str) -> None:
    id = translation.id
    given = translation.given()
    if "text" in given:
        translate_text(call, id, code, translation.text, f"{path}.text", translation.base_text)
    if "screenshotSrc" in given:
        await translate_image(call, id, code, translation.screenshot_src, f"{path}.screenshotSrc")
    await _check_font(call, translation.font_family, f"{path}.fontFamily")
    for name in LOCAL_STYLES:
        if problem := check_field(f"textStyle.{name}", given.get(name)):
            call.refuse(f"{path}.{name}", problem)
    styles = {name: given[name] for name in ("fontFamily", *LOCAL_STYLES) if name in given}
    write_translation(call.draft, id, code, styles)


class TranslateLocales(Args):
    """The arguments of translate_locales."""

    locales: list[str] | None = Field(None, description="Default: all.")
    node_id: str | None = Field(None, description="An artboard, any node or a page. Default: every page.")
    all: bool = Field(False, description="Also those that are up to date.")
    auto: bool | None = Field(None, description="Have the chat provider translate. Default: if there is one.")
    instructions: Annotated[str, Field(max_length=10_000)] | None = Field(None, description="Tone or terms, for it.")
    offset: Offset = 0


class StringsToTranslate(Paged):
    """The strings that are left to translate."""

    base: str
    locales: list[str]
    filled: int
    """How many translations the chat provider wrote."""
    by: NotRequired[str]
    """The chat provider's name."""
    guide: NotRequired[str]
    strings: list[StringToTranslate]


@tool("storefront", Effect.OUTSIDE, seconds=LONG, open_world=True)
async def translate_locales(call: Call, args: TranslateLocales) -> StringsToTranslate:
    """The strings that are missing or stale, with their context and the room that they have. Translate them and answer
    with set_translations, then look and lint. If the server has a chat provider, that fills them in as one undo step,
    and `strings` has only what is left.
    """
    codes = chosen_codes(call, args.locales)
    provider = _provider(call, args.auto)
    if args.node_id is None:
        strings = design_strings(call.draft)
    else:
        strings = list(strings_in(call.draft, call.nodes([args.node_id], "nodeId", pages=True)))
    warn_of_unlisted_words(
        call.draft, call.nodes([args.node_id], "nodeId", pages=True) if args.node_id else call.draft.pages()
    )
    rows = await describe_strings(call, strings, codes, every=args.all)
    reply: StringsToTranslate = {"base": base_code(call.draft), "locales": codes, "filled": 0, "strings": []}
    if provider and rows:
        filled = await _fill(call, provider, rows, codes, args.instructions)
        for row in rows:
            row["locales"] = {code: state for code, state in row["locales"].items() if (row["id"], code) not in filled}
        rows = [row for row in rows if row["locales"]]
        reply["filled"] = len(filled)
        reply["by"] = provider.name
    if rows:
        reply["guide"] = machine.GUIDE
    again = {**args.given(), "auto": False}
    listed, more = fit_reply(call, rows[args.offset :], lambda n: {**again, "offset": args.offset + n}, beside=reply)
    return {**reply, "strings": listed, **more}


def _provider(call: Call, auto: bool | None) -> Provider | None:
    """Return the chat provider that is to translate. An agent that did not ask for one gets no error if none can."""
    if auto is False or (auto is None and not call.settings.section(ChatSettings).agent):
        return None
    try:
        provider = choose_provider(call.settings)
        if provider.command and not call.caller.may_run_code:
            problem = f"{provider.name} can run code, so only the person can have it translate."
            raise ToolError(problem, fix="Leave out auto, and answer with set_translations.", path="auto")
    except ToolError:
        if auto or call.caller.actor.kind != "agent":
            raise
        return None
    return provider


async def _fill(
    call: Call, provider: Provider, rows: list[StringToTranslate], codes: list[str], instructions: str | None
) -> set[tuple[str, str]]:
    """Have the provider translate, and write its answers as one step. Return the id and locale of each."""
    document = call.document
    base = base_code(call.draft)
    call.release()
    ask = partial(answer_once, call, provider)
    questions = list(machine.questions(rows, codes))
    entries = []
    for number, (code, strings) in enumerate(questions):
        await call.progress(number, len(questions), f"Translating into {code}")
        entries += await machine.ask_for_translations(ask, base, code, strings, instructions)

    before = {(row["id"], code): state.get("text") for row in rows for code, state in row["locales"].items()}
    now = document.stored.document
    entries = [each for each in entries if _still_fits(now, each, before[each["id"], each["locale"]])]
    if entries:
        fields = {"translations": entries, "document": str(document.path), "branch": document.branch}
        await run(call.workspace, call.caller, Request("set_translations", fields))
    return {(each["id"], each["locale"]) for each in entries}


def _still_fits(records: Records, entry: dict[str, str], old_translation: str | None) -> bool:
    """Whether a translation may be written, although the document may have changed while it was made."""
    record = records.get(entry["id"])
    if record is None or records.lock_on(entry["id"]) or tag_fault(record, entry["text"]):
        return False
    return bool(translation_of(record, entry["locale"]).get("text") == old_translation)
