"""The messages that the Anthropic API is sent again with each request, kept within its limits."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from anthropic.types import ContentBlock

from centina_lab.core.tools.attachments import MAX_PICTURES

MAX_TOKENS = 140_000
"""A window of 200,000 tokens also has to hold the tools and the reply."""
MAX_SEEN_PICTURES = 12
_KEPT_SEEN_PICTURES = 4
_MAX_NEW_PICTURE_BYTES = 12_000_000
"""With the pictures already seen, of 1 MB at most each, a request stays below the API's 32 MB."""
_BYTES_PER_TOKEN = 3
_TOKENS_PER_PICTURE = 1600
_FIRST_MESSAGE_CHARACTERS = 2000
_OLD_MESSAGE_CHARACTERS = 400
_MIN_RESULT_CHARACTERS = 500
_NO_PICTURE = "[A picture was left out to save room. Take it again if you need it.]"
_STOPPED = "The person stopped this call."

Block = dict[str, Any]


class Step(NamedTuple):
    """A message that calls tools, with their results. The API refuses either without the other."""

    blocks: list[ContentBlock]
    results: list[Block]

    def parts(self, kind: str) -> list[Block]:
        """The `text` or `image` parts of its results."""
        return [part for result in self.results for part in result["content"] if part["type"] == kind]

    def tokens(self) -> int:
        """An estimate of its length."""
        texts = [*(block.to_json(indent=None) for block in self.blocks), *(part["text"] for part in self.parts("text"))]
        return sum(map(_tokens, texts)) + _TOKENS_PER_PICTURE * len(self.parts("image"))


@dataclass
class Turn:
    """A message of the person's, the steps that the model took for it, and its last words."""

    prompt: str
    steps: list[Step] = field(default_factory=list)
    answer: str = ""
    dropped_calls: Counter[str] = field(default_factory=Counter)
    """How often the steps that are gone called each tool."""


class History:
    """The turns of a conversation. Old pictures go first, then old tool calls, and old words become a summary.

    It is shortened seldom and by much, since every change makes the API read it all again instead of from its cache.
    """

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self._max_tokens = MAX_TOKENS
        self._summary: list[str] = []

    @property
    def is_empty(self) -> bool:
        return not (self.turns or self._summary)

    def add_step(self, blocks: list[ContentBlock]) -> list[Block]:
        """Add a message that calls tools, and return the results to fill in.

        Each call has a result from the start, so that a stop leaves a history that the API accepts.
        """
        stopped = {"type": "tool_result", "is_error": True}
        results = [
            {**stopped, "tool_use_id": block.id, "content": [{"type": "text", "text": _STOPPED}]}
            for block in blocks
            if block.type == "tool_use"
        ]
        self.turns[-1].steps.append(Step(list(blocks), results))
        return results

    def messages(self) -> list[Any]:
        """The messages for a request."""
        messages: list[Any] = []
        for turn in self.turns:
            parts = [turn.prompt]
            if self._summary and not messages:
                parts.insert(0, "\n\n".join(["<earlier_conversation>", *self._summary, "</earlier_conversation>"]))
            if turn.dropped_calls:
                calls = ", ".join(f"{name} ×{count}" for name, count in turn.dropped_calls.items())
                parts.append(f"[You made calls for this that are left out here: {calls}. Their edits stay.]")
            messages.append({"role": "user", "content": "\n\n".join(parts)})
            for step in turn.steps:
                messages += [{"role": "assistant", "content": step.blocks}, {"role": "user", "content": step.results}]
            if turn.answer:
                messages.append({"role": "assistant", "content": turn.answer})
        return messages

    def fit(self) -> bool:
        """Bring it within the limits. Returns whether it lost more than pictures."""
        lost_pictures = self._drop_pictures()
        tokens = self._tokens()
        if tokens > self._max_tokens:
            self._shorten(self._max_tokens // 2)
        was_shortened = self._tokens() < tokens
        if lost_pictures or was_shortened:
            self._drop_thinking()
        return was_shortened

    def make_room(self) -> bool:
        """Shorten it for a model that has found it too long, and keep it so. Returns whether anything could go."""
        limit = self._max_tokens
        self._max_tokens = min(limit, self._tokens() * 3 // 4)
        if self.fit():
            return True
        self._max_tokens = limit
        return False

    def _steps(self) -> list[Step]:
        return [step for turn in self.turns for step in turn.steps]

    def _unread_step(self) -> Step | None:
        """The step whose results the model has yet to see."""
        turn = self.turns[-1]
        return turn.steps[-1] if turn.steps and not turn.answer else None

    def _word_tokens(self) -> int:
        return sum(_tokens(turn.prompt + turn.answer) for turn in self.turns) + sum(map(_tokens, self._summary))

    def _tokens(self) -> int:
        return self._word_tokens() + sum(step.tokens() for step in self._steps())

    def _drop_pictures(self) -> bool:
        unread = self._unread_step()
        seen = [part for step in self._steps() if step is not unread for part in step.parts("image")]
        dropped = seen[:-_KEPT_SEEN_PICTURES] if len(seen) > MAX_SEEN_PICTURES else []
        size = 0
        for number, part in enumerate(unread.parts("image") if unread else (), 1):
            size += len(part["source"]["data"])
            if number > MAX_PICTURES or size > _MAX_NEW_PICTURE_BYTES:
                dropped.append(part)
        _leave_out(dropped)
        return bool(dropped)

    def _shorten(self, target: int) -> None:
        while len(self.turns) > 1 and self._word_tokens() > target // 2:
            self._summarise(self.turns.pop(0), target // 4)
        excess = self._tokens() - target
        unread = self._unread_step()
        for turn in self.turns:
            while excess > 0 and turn.steps and turn.steps[0] is not unread:
                step = turn.steps.pop(0)
                excess -= step.tokens()
                turn.dropped_calls.update(block.name for block in step.blocks if block.type == "tool_use")
        if unread and self._tokens() > self._max_tokens:
            _leave_out(unread.parts("image")[_KEPT_SEEN_PICTURES:])
            texts = unread.parts("text")
            for part in texts:
                part["text"] = _clipped(part["text"], max(target // len(texts), _MIN_RESULT_CHARACTERS))

    def _summarise(self, turn: Turn, max_tokens: int) -> None:
        """Keep the start of a turn's words. The very first message stays for good, as it often says what all is for."""
        length = _OLD_MESSAGE_CHARACTERS if self._summary else _FIRST_MESSAGE_CHARACTERS
        self._summary.append(f"person: {_clipped(turn.prompt, length)}")
        if turn.answer:
            self._summary.append(f"agent: {_clipped(turn.answer, _OLD_MESSAGE_CHARACTERS)}")
        while len(self._summary) > 1 and sum(map(_tokens, self._summary)) > max_tokens:
            del self._summary[1]

    def _drop_thinking(self) -> None:
        """The API refuses a model's thinking once anything before it has changed."""
        for step in self._steps():
            step.blocks[:] = [block for block in step.blocks if block.type not in ("thinking", "redacted_thinking")]


def _tokens(text: str) -> int:
    return len(text.encode(errors="replace")) // _BYTES_PER_TOKEN + 1


def _clipped(text: str, length: int) -> str:
    """The start and the end of a long text. A prompt ends with the person's own words."""
    if len(text) <= length:
        return text
    gap = " [… left out to save room …] "
    half = (length - len(gap)) // 2
    return f"{text[:half]}{gap}{text[-half:]}"


def _leave_out(pictures: list[Block]) -> None:
    for part in pictures:
        part.clear()
        part.update(type="text", text=_NO_PICTURE)
