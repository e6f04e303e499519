"""Every tool declares its reply, and the check that each test's link makes of replies can fail."""

import pytest
from reply_types import check_reply

from centina_lab.core.model.kinds import FIELDS
from centina_lab.core.tools.registry import all_tools
from centina_lab.core.tools.replies import all_reply_schemas
from centina_lab.core.tools.schemas import referred_name
from centina_lab.loading import load_features

RECT = {"x": 0, "y": 0, "width": 1.5, "height": 1}
BOX = {"id": "a", "ids": ["a"], "worldRect": RECT, "rev": 1}


@pytest.fixture
def schemas():
    load_features()
    return all_reply_schemas()


def test_no_tool_returns_an_untyped_dict(schemas):
    def has_known_keys(schema):
        if "anyOf" in schema:
            return all(has_known_keys(schemas.definitions.get(referred_name(each), {})) for each in schema["anyOf"])
        return "properties" in schema

    dicts = {name: schema for name, schema in schemas.results.items() if all_tools()[name].result is not str}
    assert [name for name, schema in dicts.items() if not has_known_keys(schema)] == []


def test_no_two_shapes_share_a_name(schemas):
    """pydantic would tell them apart by their modules, in names that nobody wants in a type or in the reference."""
    assert [name for name in schemas.definitions if "__" in name] == []


def test_a_node_has_every_declared_field(schemas):
    declared = {name.partition(".")[0] for kind, name in FIELDS if kind == "node"}
    assert declared - schemas.definitions["NodeInfo"]["properties"].keys() == {"component", "componentProps"}


@pytest.mark.parametrize(
    "wrong",
    [
        {**BOX, "extra": 1},
        {**BOX, "rev": "1"},
        {**BOX, "rev": True},
        {**BOX, "worldRect": {**RECT, "depth": 1}},
        {key: value for key, value in BOX.items() if key != "rev"},
        {key: value for key, value in BOX.items() if key != "ids"},
    ],
)
def test_a_reply_that_is_not_as_declared_fails(schemas, wrong):
    check_reply("create_box", {}, BOX)
    with pytest.raises(AssertionError, match="create_box is not as declared"):
        check_reply("create_box", {}, wrong)


def test_the_results_inside_a_batch_are_checked(schemas):
    calls = {"calls": [{"tool": "rename_nodes"}]}
    check_reply("batch", calls, {"results": [{"ids": []}], "rev": 1})
    with pytest.raises(AssertionError, match="rename_nodes is not as declared"):
        check_reply("batch", calls, {"results": [{"ids": [1]}], "rev": 1})


def test_a_long_batch_still_describes_a_node(design):
    box = design.box()
    calls = [{"tool": "get_node_info", "args": {"ids": [box]}}, *[{"tool": "get_guides"}] * 150]
    assert design.call("batch", calls=calls)["results"][0]["nodes"] == [design.node(box)]
