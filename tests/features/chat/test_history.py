"""However a conversation goes, what is sent to the Anthropic API is valid and within its limits."""

import random

import pytest
from anthropic.types import ThinkingBlock, ToolUseBlock

from centina_lab.features.chat.history import History, Turn


def check(messages, thoughts):
    """Check the API's rules. `thoughts` has the messages that came before each thinking block, by its signature."""
    assert messages[0]["role"] == messages[-1]["role"] == "user"
    calls, pictures, characters = [], [], 0
    for index, each in enumerate(messages):
        assert each["content"]
        blocks = [] if isinstance(each["content"], str) else each["content"]
        characters += 0 if blocks else len(each["content"])
        if each["role"] == "user":
            assert [block["tool_use_id"] for block in blocks] == calls
            parts = [part for block in blocks for part in block["content"]]
            pictures += [part["source"]["data"] for part in parts if part["type"] == "image"]
            characters += sum(len(part.get("text", "")) for part in parts)
            calls = []
            continue
        assert not calls
        calls = [block.id for block in blocks if block.type == "tool_use"]
        for block in (block for block in blocks if block.type == "thinking"):
            assert thoughts[block.signature] == shape(messages[:index])
    assert len(pictures) <= 100 and sum(map(len, pictures)) + characters < 32_000_000
    assert characters / 3 + 1600 * len(pictures) < 160_000


def shape(messages):
    """Enough of some messages to show any change, and quick to compare."""

    def sizes(content):
        if isinstance(content, str):
            return len(content)
        return [
            [len(part.get("text", "")) for part in each["content"]] if isinstance(each, dict) else each.type
            for each in content
        ]

    return [sizes(each["content"]) for each in messages]


@pytest.mark.parametrize("seed", range(5))
def test_any_conversation_stays_valid(seed):
    chance, history, thoughts = random.Random(seed), History(), {}
    picture = "x" * 900_000
    for number in range(60):
        prompt = f"Message {number}. {'word ' * chance.choice([1, 1, 300, 19_000])}End {number}."
        history.turns.append(turn := Turn(prompt))
        for _ in range(chance.choice([0, 1, 3, 20])):
            history.fit()
            messages = history.messages()
            check(messages, thoughts)
            signature = str(len(thoughts))
            thoughts[signature] = shape(messages)
            calls = [
                ToolUseBlock(type="tool_use", id=f"{signature}-{index}", name="look", input={})
                for index in range(chance.choice([1, 1, 1, 2, 12]))
            ]
            for result in history.add_step([ThinkingBlock(type="thinking", thinking="…", signature=signature), *calls]):
                pictures = [{"type": "image", "source": {"data": picture}} for _ in range(chance.choice([0, 0, 1, 5]))]
                result["content"] = [{"type": "text", "text": "r" * chance.choice([10, 900, 90_000])}, *pictures]
        history.fit()
        words = [each["content"] for each in history.messages() if isinstance(each["content"], str)]
        assert "Message 0." in words[0] and prompt in words[-1]
        turn.answer = chance.choice(["", "Done."])
