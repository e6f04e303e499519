"""Whatever looks a layer has in its options, the stored differences give exactly those."""

import random

import pytest
from arbitrary import seeds

from centina_lab.core.model import options
from centina_lab.core.model.integrity import record_fault
from centina_lab.core.model.records import CLEARED, patched

PROPS = [
    {"name": "tone", "type": "choice", "options": ["plain", "a:b&c=d", "50%"]},
    {"name": "title", "type": "text", "default": "Title"},
    {"name": "on", "type": "switch", "default": True},
    {"name": "size", "type": "choice", "options": ["m", "s"]},
]
LAYER = {"kind": "node", "type": "box", "name": "Layer", "place": ["page", "a0"]}
VALUES = {
    "style.opacity": [None, 0.2, 0.5],
    "style.rawCss": [None, {"top": "0"}, {"left": "0"}, {"left": "1px", "top": "0"}, {"top": "0", "left": "1px"}],
    "layout.padding": [None, 4, {"top": 2}, {"left": 2}],
    "variants": [None, *([{"on": on, "css": {"color": "red"}}] for on in (":hover", ":focus"))],
    "overrides.inner:style.opacity": [None, 0.5, CLEARED],
}
EVERY = list(options.combinations(PROPS))


def random_looks(chance):
    """A look for each combination. Each field depends on some of the props."""
    depends = {field: chance.sample(["tone", "on", "size"], chance.randint(0, 3)) for field in VALUES}
    chosen = {}

    def value(field, values):
        key = (field, *(values[name] for name in depends[field]))
        return chosen.setdefault(key, chance.choice(VALUES[field]))

    return [patched(LAYER, {field: value(field, values) for field in VALUES}) for values in EVERY], depends


@pytest.mark.parametrize("seed", seeds(40))
def test_differences_give_every_look_and_name_only_the_props_that_matter(seed):
    looks, depends = random_looks(random.Random(seed))
    layer = options.factored(zip(EVERY, looks, strict=True), PROPS)
    assert [options.in_option(layer, PROPS, values) for values in EVERY] == looks
    assert record_fault(layer) is None
    for condition, fields in options.differences_of(layer).items():
        if "style.opacity" in fields:
            assert {name for name, _ in condition} <= set(depends["style.opacity"])


@pytest.mark.parametrize("seed", seeds(40))
def test_an_edit_shows_in_its_option_and_in_none_without_it(seed):
    chance = random.Random(seed)
    layer = options.factored(zip(EVERY, random_looks(chance)[0], strict=True), PROPS)
    for _ in range(10):
        values, field = chance.choice(EVERY), chance.choice(list(VALUES))
        value = chance.choice(VALUES[field])
        edited = options.with_edit(layer, PROPS, values, {field: value})
        assert options.in_option(edited, PROPS, values).get(field) == value
        condition = set(options.condition_for(PROPS, values))
        for other in (each for each in EVERY if not condition <= set(options.condition_for(PROPS, each))):
            assert options.in_option(edited, PROPS, other) == options.in_option(layer, PROPS, other)
        layer = edited
