"""Components with props and slots in cells."""

import pytest
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from kits import CARD

from centina_lab.hosts.notebook import magic


def test_a_node_makes_instances_and_sets_their_props(canvas):
    main = canvas.define_component(**CARD)
    card = main.instance(tone="alert")
    assert card.set_props(title=1150, badge=True).props == {"tone": "alert", "title": "1150", "badge": True}
    canvas.write_html("<p>Body</p>")[0].move(into=card.slots["footer"])
    assert [each.text for each in card.slots["footer"].children] == ["Body"]
    assert main.props["tone"]["options"] == ["plain", "alert"]
    with pytest.raises(TypeError):
        card.props["tone"] = "plain"


def test_data_goes_into_props_and_slots(canvas):
    canvas.define_component(**CARD)
    [card] = canvas.write_html("<x-stat-card><p layer-name=amount>0</p></x-stat-card>")
    rows = [{"title": "Rent", "tone": "alert", "amount": "900"}, {"title": "Tea", "tone": "plain", "amount": "4"}]
    rent, tea = canvas.repeat(card, rows, key="title")
    assert (rent.props, tea.props["title"]) == ({"tone": "alert", "title": "Rent", "badge": False}, "Tea")
    tea.set_props(badge=True)
    rows[1] |= {"tone": "alert", "amount": "40"}
    assert canvas.repeat(card, rows[::-1], key="title") == [tea, rent]
    assert (tea.props, tea.find("amount")[0].text) == ({"tone": "alert", "title": "Tea", "badge": True}, "40")
    canvas.fill(card, title="Total", badge=True)
    assert card.props == {"tone": "plain", "title": "Total", "badge": True}


def test_the_magic_defines_and_uses_a_component(canvas):
    shell = InteractiveShell(user_ns={"props": CARD["props"]})
    magic.register(shell, canvas)
    main = shell.run_cell_magic("centina", "Stat card --props props", CARD["html"])
    assert main["slots"] == ["default", "footer"]
    first, second = (
        shell.run_cell_magic("centina", "Due", f"<x-stat-card title={each}>A</x-stat-card>") for each in "BC"
    )
    assert (second, second.props["title"]) == (first, "C")
    with pytest.raises(UsageError, match="takes no --width"):
        shell.run_cell_magic("centina", "Tag --component --width 9", "<p>A</p>")
