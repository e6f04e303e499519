"""Does a step on a page, as a person's mouse and keyboard would."""

from __future__ import annotations

import asyncio
import re

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Locator, Page

from centina_lab.core.model.values import brief
from centina_lab.features.running_apps import messages
from centina_lab.features.running_apps.arguments import Step
from centina_lab.features.running_apps.finding import find, shown_words
from centina_lab.plugins import ToolError

_TARGET_SECONDS = 5
_WAIT_SECONDS = 20
_ACTION_MS = 5000
_MAX_TYPED_BY_KEY = 200
_FILLED_WHOLE = ("date", "time", "datetime-local", "month", "week", "color", "range")
_KEY_NAMES = {"ctrl": "Control", "cmd": "Meta", "esc": "Escape", "return": "Enter"}
_KEY_NAMES |= {name.lower(): f"Arrow{name}" for name in ("Up", "Down", "Left", "Right")}
_REASONS = {
    "intercepts pointer events": "another element covers it",
    "not enabled": "it is disabled",
    "not editable": "it is read-only",
    "not stable": "it keeps moving",
    "outside of the viewport": "it lies outside the window",
    "did not find some options": "it has no such option",
    "Element is not an <input>": "it is not a field",
    "Unknown key": "no key has that name",
}
"""What Playwright's log says, and what that means."""
_KIND_OF_FIELD = """(element) => {
  const field = element.control ?? element;
  const isMasked = !["", "none"].includes(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
  const purpose = `${field.type} ${field.getAttribute("autocomplete")}`;
  return [field.type, isMasked || /password|one-time-code|cc-number|cc-csc/i.test(purpose)];
}"""
"""A field's type, and whether it holds a secret by the rule of the serialiser's `holdsSecret`."""
_SCROLL = """(element, [left, top]) => {
  const scrolls = (each) => /auto|scroll/.test(getComputedStyle(each).overflow)
    && (left ? each.scrollWidth > each.clientWidth : each.scrollHeight > each.clientHeight);
  while (element && !scrolls(element)) element = element.parentElement ?? element.getRootNode().host;
  const isWindow = !element || element === document.documentElement;
  const scroller = isWindow ? document.scrollingElement : element;
  const before = `${scroller.scrollLeft} ${scroller.scrollTop}`;
  scroller.scrollBy({ left, top, behavior: "instant" });
  if (before === `${scroller.scrollLeft} ${scroller.scrollTop}`) window.scrollBy({ left, top, behavior: "instant" });
}"""


class Steps:
    """Runs the steps of one visit."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.secret: set[int] = set()
        """The indexes of the steps that typed a password, a one-time code or a card's number."""

    async def run(self, index: int, step: Step) -> None:
        """Do one step, or refuse it."""
        try:
            target = await self._target(index, step)
            await self._act(index, step, target)
        except PlaywrightError as error:
            known = (meaning for said, meaning in _REASONS.items() if said in error.message)
            reason = next(known, None) or re.sub(r"^[\w.]+: (Error: )?", "", error.message.partition("\n")[0])
            problem = messages.STEP_FAILED(number=index + 1, action=step.action, reason=reason.rstrip("."))
            raise ToolError(problem, path=f"steps[{index}]") from error

    async def _target(self, index: int, step: Step) -> Locator | None:
        if step.selector is None:
            return None
        seconds = _WAIT_SECONDS if step.action == "wait" else _TARGET_SECONDS
        is_field = step.action in ("type", "select")
        target = await find(self._page, step.selector, seconds, seen=step.action != "wait", field=is_field)
        if target is None:
            action = {"wait": "wait for", "type": "type in", "select": "select in"}.get(step.action, step.action)
            facts = {"number": index + 1, "query": brief(step.selector), "shown": await shown_words(self._page)}
            raise ToolError(messages.STEP_HAS_NO_TARGET(action=action, **facts), path=f"steps[{index}].selector")
        return target

    async def _act(self, index: int, step: Step, target: Locator | None) -> None:
        text = step.text or ""
        if step.action == "wait":
            await asyncio.sleep((step.ms or 0) / 1000)
        elif step.action == "press":
            if target:
                await target.focus(timeout=_ACTION_MS)
            await self._page.keyboard.press(_key(text))
        elif step.action == "type":
            await self._type(index, target or self._page.locator("*:focus").last, text)
        elif step.action == "scroll":
            await self._scroll(step, target)
        elif target and step.action == "click":
            await target.click(timeout=_ACTION_MS, no_wait_after=True)
        elif target and step.action == "hover":
            await target.hover(timeout=_ACTION_MS)
        elif target:
            await self._select(index, step, target)

    async def _type(self, index: int, field: Locator, text: str) -> None:
        """Replace what a field holds. Keys are pressed, since some apps listen only for those."""
        if not await field.count():
            raise PlaywrightError("no field has the focus")
        # A component's host stands for the field in its shadow root.
        inner = field.locator("input, textarea, [contenteditable]").locator("visible=true")
        field = inner.first if await inner.count() else field
        kind, is_secret = await field.evaluate(_KIND_OF_FIELD, timeout=_ACTION_MS)
        if is_secret:
            self.secret.add(index)
        if kind in _FILLED_WHOLE or len(text) > _MAX_TYPED_BY_KEY:
            await field.fill(text, timeout=_ACTION_MS)
        else:
            await field.clear(timeout=_ACTION_MS)
            await self._page.keyboard.type(text)

    async def _scroll(self, step: Step, target: Locator | None) -> None:
        distance = [step.x or 0, step.y or 0]
        if target and step.x is None and step.y is None:
            await target.evaluate("element => element.scrollIntoView({ behavior: 'instant', block: 'nearest' })")
        elif target:
            await target.evaluate(_SCROLL, distance)
        else:
            # Many apps scroll a pane and not the window, so this starts where a wheel would.
            middle = "document.elementFromPoint(innerWidth / 2, innerHeight / 2)"
            is_long = "document.scrollingElement.scrollHeight > innerHeight"
            await self._page.evaluate(f"by => ({_SCROLL})({is_long} ? null : {middle}, by)", distance)

    async def _select(self, index: int, step: Step, target: Locator) -> None:
        """Choose an option of a `<select>`, or of a list that a script draws when it is clicked."""
        text = step.text or ""
        if await target.evaluate("element => (element.control ?? element).localName === 'select'"):
            await target.select_option(text, timeout=_ACTION_MS)
            return
        await target.click(timeout=_ACTION_MS)
        option = self._page.get_by_role("option", name=text, exact=True)
        drawn = await self._target(index, Step(action="click", selector=text))
        chosen = option.first if await option.count() or drawn is None else drawn
        await chosen.click(timeout=_ACTION_MS)


def _key(text: str) -> str:
    """A key or a chord as Playwright names it, such as `Control+k` for `ctrl+k`."""
    return re.sub(r"[A-Za-z]{2,}", lambda word: _KEY_NAMES.get(word[0].lower(), word[0][0].upper() + word[0][1:]), text)
