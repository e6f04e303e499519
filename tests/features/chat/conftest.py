import os
import sys
from pathlib import Path

import pytest
from hosting import until


@pytest.fixture(scope="module", autouse=True)
def no_real_agent():
    """The developer's own keys and choice of agent stay out of these tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "CENTINA_CHAT"))]:
            patch.delenv(name)
        patch.setenv("no_proxy", "127.0.0.1")
        yield


@pytest.fixture(scope="session")
def scripted():
    return f'"{sys.executable}" "{Path(__file__).with_name("scripted_agent.py")}"'


class Chat:
    """The person's side of a chat, on an in-process host."""

    def __init__(self, hosted, document="design.centina"):
        self.link = hosted.link(kind="cell", document=document)
        self.call = self.link.call

    def entries(self):
        return self.call("get_chat")["entries"]

    def finished(self):
        until(lambda: not self.call("get_chat")["busy"])
        return self.entries()

    def ask(self, text, **args):
        """The last entry of the turn."""
        self.call("send_chat", text=text, **args)
        return self.finished()[-1]

    def begin(self, text, role="agent"):
        self.call("send_chat", text=text)
        return until(lambda: self._reached(role))

    def _reached(self, role):
        last = self.entries()[-1]
        assert last["role"] != "error", last["text"]
        return last["role"] == role and last


@pytest.fixture(scope="session")
def chat_on():
    return Chat
