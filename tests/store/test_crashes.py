"""A host is killed at a random moment while it writes."""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from hosting import Hosted

ROUNDS = int(os.environ.get("CRASH_ROUNDS", 3))
WRITER = """
import itertools, pathlib, sys
from hosting import Hosted
design = Hosted(pathlib.Path(sys.argv[1])).link(document="a.centina")
for number in itertools.count():
    name = f"{sys.argv[2]}.{number}"
    design.call("batch", calls=[{"tool": "create_page", "args": {"name": f"{name} {half}"}} for half in "ab"])
    print(name, flush=True)
"""


def test_every_acknowledged_write_survives_and_no_half_of_another(tmp_path):
    chance = random.Random(7)
    for round in range(ROUNDS):
        if round % 3 == 0:
            (root := tmp_path / str(round)).mkdir()
            acknowledged = set()
        command = [sys.executable, "-c", WRITER, str(root), str(round)]
        with subprocess.Popen(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, text=True) as writer:
            acknowledged.add(writer.stdout.readline().strip())
            time.sleep(chance.uniform(0, 1))
            writer.kill()
            acknowledged.update(writer.stdout.read().split())
        with Hosted(root) as hosted:
            records = hosted.link(document="a.centina").records().values()
        halves = Counter(record["name"].split()[0] for record in records if record["kind"] == "page")
        del halves["Page"]
        assert acknowledged <= halves.keys()
        assert set(halves.values()) == {2}
