"""The comm alone carries the widget: its socket is blocked here."""

import pytest
from real_lab import NotebookTab, block_socket

from centina_lab.notebook.relay import PART_BYTES


@pytest.fixture(scope="module")
def tab(lab, browser):
    """Two views of one canvas."""
    lab.write_notebook("comm.ipynb", ["from centina_lab import Canvas\ncanvas = Canvas(height=300)\ncanvas", "canvas"])
    with lab.page(browser) as page:
        block_socket(page)
        tab = NotebookTab(lab, page, "comm.ipynb")
        for index in (0, 1):
            tab.run(index)
            tab.editor(index)
        yield tab


def test_an_edit_paints_while_a_cell_sleeps_and_a_running_cell_measures(lab, tab):
    with lab.agent() as agent:
        cell = tab.start(
            "import time\n"
            "[box] = canvas.write_html('<div style=\"width:70px;padding:5px\">Asleep</div>')\n"
            "try:\n    print(box.rect.width, flush=True)\n    time.sleep(20)\n    print('woke')\n"
            "except KeyboardInterrupt:\n    print('interrupted')"
        )
        tab.until(lambda: tab.output(cell) == "80")
        agent("write_html", html="<p>Meanwhile</p>")
        tab.sees("Asleep", "Meanwhile")
    tab.interrupt()
    assert tab.finish(cell).split() == ["80", "interrupted"]


def test_bursts_and_large_messages_reach_every_view(tab):
    tab.run(
        "[label] = canvas.write_html('<p>0</p>')\n"
        "for number in range(600):\n    label.text = f'Count {number}'\n"
        f"canvas.write_html('<p data-note=\"' + 'é' * {PART_BYTES} + '\">Large</p>');"
    )
    for index in (0, 1):
        tab.sees("Count 599", "Large", canvas=index)
    assert tab.painted("design.querySelector('[data-note]').dataset.note.length") == PART_BYTES
