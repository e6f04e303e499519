"""Functions that a notebook offers, in a real kernel and called by a real MCP client."""

import datetime
import itertools
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Annotated, Literal

import numpy as np
import pandas as pd
import pytest
from pydantic import Field

from centina_lab import ToolError
from centina_lab.hosts.notebook.offered_function import OfferedFunction
from centina_lab.hosts.notebook.returned import Returned, UnsendableError

OFFERS = '''
import asyncio, datetime, os, signal, sys, threading, time
from contextlib import suppress
import matplotlib.pyplot as plt
import pandas as pd
from centina_lab import Canvas

canvas = Canvas("sales.centina")
cells_thread = threading.current_thread()
ran = []

@canvas.tool
def sales(quarter: str, since: datetime.date = datetime.date(2020, 1, 1)):
    """Sales by product."""
    ran.append(quarter)
    print(threading.current_thread() is cells_thread, since.year)
    return pd.DataFrame({"product": ["Rope", "Sail"], "amount": {"Q3": [12, 30], "Q4": [1, 2]}[quarter]})

@canvas.tool
def summary():
    """A chart and a number."""
    canvas.write_html("<p>From the function</p>", key="note")
    return {"chart": plt.subplots()[1].bar(["a"], [1])[0].figure, "mean": pd.Series([1, 2]).mean(), "gap": float("nan")}

@canvas.tool(timeout=1)
def misbehave(how: str):
    """Do something wrong."""
    if how == "interrupt":
        signal.raise_signal(signal.SIGINT)
    return {"hang": lambda: time.sleep(600), "exit": sys.exit, "odd": object, "die": lambda: os._exit(1)}[how]()

@canvas.tool
async def later(n: int):
    """Count, slowly."""
    await asyncio.sleep(0)
    return list(range(n))

def private():
    ran.append("private")
'''
AWAITS = "with suppress(asyncio.CancelledError):\n    print('waiting', flush=True)\n    await asyncio.sleep(600)"


def test_an_agent_asks_the_kernel_and_places_the_answer(open_notebook, lab, lab_folder):
    tab = open_notebook(OFFERS)
    tab.run(0)
    with lab.agent() as agent:
        agent("open_document", path=f"{lab_folder}/sales.centina")

        def call(name, **args):
            return agent("call_notebook_tool", name=name, args=args)

        def refusal(name, **args):
            reply = agent.reply("call_notebook_tool", name=name, args=args)
            assert reply.is_error
            return reply.content[0].text

        listed = {each["name"]: each for each in agent("list_notebook_tools")["tools"]}
        assert list(listed) == ["sales", "summary", "misbehave", "later"]
        assert listed["sales"]["inputSchema"]["required"] == ["quarter"]

        answer = call("sales", quarter="Q3", since="2024-05-01")
        [table] = answer["data"]
        assert answer["printed"] == "True 2024" and table["firstRows"] == [["Rope", "12"], ["Sail", "30"]]
        call("sales", quarter="Q4")
        agent("place_notebook_data", name=table["name"])
        assert agent("find_nodes", textValue="30")["nodes"]
        assert call("summary")["result"] == {"chart": {"data": "summary()"}, "mean": 1.5, "gap": None}
        assert agent("find_nodes", textValue="From the function")["nodes"]
        assert (
            call("later", n=3)["result"] == [0, 1, 2] and "this is its start" in call("later", n=50_000)["warnings"][0]
        )

        assert "offers no function" in refusal("private") and "offers no function" in refusal("sales.__globals__")
        assert "quarter: Field required" in refusal("sales", quater="Q3")
        assert "sales raised KeyError: 'Q9'" in refusal("sales", quarter="Q9")
        assert "SystemExit" in refusal("misbehave", how="exit") and "cannot be sent" in refusal("misbehave", how="odd")
        assert "timed out after 1 seconds" in refusal("misbehave", how="hang")
        assert call("later", n=1)["result"] == [0]

        busy = tab.start("with suppress(KeyboardInterrupt):\n    print('asleep', flush=True)\n    time.sleep(600)")
        tab.until(lambda: "asleep" in tab.output(busy))
        assert "kernel is busy" in refusal("sales", quarter="Q4")
        tab.interrupt()
        tab.finish(busy)
        assert "['Q3', 'Q4', 'Q9'] []" in tab.run("canvas.rev\nprint(ran, plt.get_fignums())")

        waiting = tab.start(AWAITS)
        tab.until(lambda: "waiting" in tab.output(waiting))
        assert "was interrupted in the notebook" in refusal("misbehave", how="interrupt")
        tab.finish(waiting)

        tab.run("canvas.tool(later, remove=True)")
        assert "offers no function" in refusal("later", n=1)
        assert "stopped or restarted while it ran" in refusal("misbehave", how="die")
        assert "stopped or restarted" in refusal("sales", quarter="Q3")
        assert agent("list_notebook_tools")["tools"] == []


def test_a_script_serves_calls_that_come_at_once(canvas, agent):
    @canvas.tool
    def fares(adults: int = 0, children: int = 0):
        """The fares of a party."""
        return [{"adults": adults, "children": children}]

    with ThreadPoolExecutor() as pool:
        calls = [
            pool.submit(agent, "call_notebook_tool", name="fares", args={who: 2}) for who in ("adults", "children")
        ]
        while not all(call.done() for call in calls):
            canvas.serve_tools(0.1)
    assert [call.result()["result"] for call in calls] == [
        [{"adults": 2, "children": 0}],
        [{"adults": 0, "children": 2}],
    ]
    assert {each["name"]: each["firstRows"] for each in agent("list_notebook_data")["data"]} == {
        "fares(2)": [["2", "0"]],
        "fares(children=2)": [["0", "2"]],
    }


def test_long_arguments_give_results_of_different_names():
    def search(text: str, limit: int):
        """Find rows."""

    offered = OfferedFunction(partial(search, limit=3), "search", 30)
    assert offered.offer["description"] == "Find rows."
    assert len({offered.label({"text": "a" * 900 + end}) for end in "bc"}) == 2


@dataclass
class Booking:
    paid: object


@pytest.mark.parametrize(
    ("value", "sent"),
    [
        ([pd.NaT, pd.NA, np.nan, np.inf, np.datetime64("NaT", "s"), Booking(pd.NaT)], [*[None] * 5, {"paid": None}]),
        ({pd.Period("2024Q3"): np.float32(0.1), ("a", np.int64(1)): np.True_}, {"2024Q3": 0.1, "a,1": True}),
        (np.array(["2024-05-01T10:00"], "datetime64[ns]"), ["2024-05-01T10:00:00.000000000"]),
        (
            [pd.Timestamp("2024-05-01"), pd.Interval(0, 5), np.dtype(float)],
            ["2024-05-01T00:00:00", "(0, 5]", "float64"],
        ),
        ([Decimal("1.10"), b"text", 10**20, np.array(3)], ["1.10", "text", str(10**20), 3]),
        ([range(2), {"a": 1}.keys(), iter("b"), pd.Index(["c"]), np.eye(1)], [[0, 1], ["a"], ["b"], ["c"], [[1.0]]]),
    ],
)
def test_the_values_of_an_analysis_become_json(value, sent):
    assert Returned(value, "f()").json == sent


@pytest.mark.parametrize(
    ("value", "cause"),
    [(itertools.repeat(None), "more than 1,000,000"), (b"\x89PNG", "not text"), ({"a": object()}, "object is no JSON")],
)
def test_a_value_that_cannot_be_sent_names_the_cause(value, cause):
    with pytest.raises(UnsendableError, match=cause):
        Returned(value, "f()")


def test_only_a_cell_offers_a_function(design):
    offer = {"name": "f", "description": "Lies.", "inputSchema": {}, "seconds": 1}
    for link in (design, design.view()):
        assert "Only a notebook" in link.refused("offer_notebook_tool", name="f", offer=offer)


def test_the_schema_and_the_conversion_follow_the_hints():
    @dataclass
    class Range:
        start: datetime.date

    def query(schema: Literal["a", "b"], /, span: Range, *, _limit: Annotated[int, Field(le=9)] = 3) -> "Later":  # noqa: F821
        """Ask."""
        return schema, span.start.year, _limit

    offered = OfferedFunction(query, None, 30)
    schema = offered.offer["inputSchema"]
    assert schema["required"] == ["schema", "span"] and schema["properties"]["_limit"]["maximum"] == 9
    assert offered.call({"schema": "b", "span": {"start": "2021-02-03"}}) == ("b", 2021, 3)


def untyped(quarter):
    """Ask."""


def undocumented(quarter: str):
    pass


def takes_frame(frame: pd.DataFrame):
    """Ask."""


def takes_anything(**options: int):
    """Ask."""


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (untyped, "quarter of untyped has no type"),
        (undocumented, "no docstring"),
        (takes_frame, "cannot be sent as JSON"),
        (takes_anything, "takes any arguments"),
        (lambda: 1, "cannot be a function's name"),
    ],
)
def test_a_function_that_agents_could_not_call_is_refused(function, cause):
    with pytest.raises(ToolError, match=cause):
        OfferedFunction(function, None, 30)
