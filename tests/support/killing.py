"""Rounds of `kill -9` at a real server while it writes. The tests run a few, and benchmarks/crashes.py many."""

import itertools
import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from real_lab import eventually

from centina_lab.core.model.errors import UnavailableError
from centina_lab.core.store.file import decode
from centina_lab.hosts.client.client import Client

WRITERS = 3
ROUNDS_A_DOCUMENT = 25


def write(client, number):
    """One write in two halves."""
    calls = [{"tool": "add_guides", "args": {"guides": [{"axis": axis, "position": number}]}} for axis in "hv"]
    return client.result("batch", {"calls": calls, "idempotencyKey": str(number)})["rev"]


def whole_writes(records):
    halves = Counter((each["position"], each["axis"]) for each in records.values() if each["kind"] == "guide")
    numbers = {number for number, _ in halves}
    assert halves == Counter(itertools.product(numbers, "hv")), "a write is there in half, or twice"
    return numbers


class Crashes:
    def __init__(self, machine, seed):
        self.machine, self.chance = machine, random.Random(seed)
        self.counts = Counter()

    def run(self, rounds):
        for first in range(0, rounds, ROUNDS_A_DOCUMENT):
            self.file = self.machine.project / f"{first}.centina"
            self.numbers, self.acknowledged, self.cut_off = itertools.count(), {}, set()
            for _ in range(min(ROUNDS_A_DOCUMENT, rounds - first)):
                self._write_until_killed(*self._recover())
            server, client = self._recover()
            client.close()
            server.kill()
            self.counts["acknowledged writes"] += len(self.acknowledged)
        return self.counts

    def _recover(self):
        server = self.machine.spawn(sys.executable, "-m", "centina_lab.server", self.machine.project)
        found = eventually(lambda: self.machine.announcement_of(server))
        actor = {"id": "writer", "kind": "agent", "name": "Writer"}
        client = Client(actor, document=self.file, url=found["url"], token=found["token"])
        assert "fileWarning" not in client.result("ping")
        assert not list(self.file.parent.glob(f".{self.file.name}*")), "a half-written file was left"
        kept = whole_writes(client.result("dump_document")["records"])
        assert self.acknowledged.keys() <= kept <= self.acknowledged.keys() | self.cut_off
        self.counts["writes cut off"] += len(self.cut_off)
        self.counts["of those, applied before the kill"] += len(self.cut_off & kept)
        while self.cut_off:
            self.acknowledged[number] = write(client, number := self.cut_off.pop())
        assert whole_writes(client.result("dump_document")["records"]) == self.acknowledged.keys()
        assert len(set(self.acknowledged.values())) == len(self.acknowledged), "a revision was given twice"
        return server, client

    def _write_until_killed(self, server, client):
        def keep_writing():
            for number in self.numbers:
                try:
                    self.acknowledged[number] = write(client, number)
                except UnavailableError:
                    self.cut_off.add(number)
                    return

        with ThreadPoolExecutor(WRITERS) as pool:
            writers = [pool.submit(keep_writing) for _ in range(WRITERS)]
            time.sleep(self.chance.uniform(0.05, 1))
            server.kill()
            server.wait()
            client.close()
        for writer in writers:
            writer.result()
        filed = whole_writes(decode(self.file.read_bytes(), self.file.name)[1].records)
        self.counts["kills"] += 1
        self.counts["kills with the file behind the journal"] += bool(self.acknowledged.keys() - filed)
        self.counts["kills inside a save"] += any(self.file.parent.glob(f".{self.file.name}*"))
