"""The dialog that runs a notebook's functions and places their results."""

from playwright.sync_api import expect

OFFER = '''
from typing import Literal
from centina_lab import Canvas

canvas = Canvas("sales.centina")

@canvas.tool
def sales(quarter: Literal["Q3", "Q4"], limit: int, region: str | None = None, net: bool = False):
    """Sales by product in one quarter."""
    return [{"product": f"Rope in {quarter}", "amount": 60 // limit, "net": net}]
'''


def test_a_person_runs_a_function_and_places_its_table(open_notebook, open_editor, lab_folder):
    open_notebook(OFFER).run(0)
    editor = open_editor(f"{lab_folder}/sales.centina")
    page = editor.page
    editor.press("Control+k")
    page.keyboard.type("Insert from the notebook")
    page.keyboard.press("Enter")
    form = page.get_by_role("form", name="sales")
    form.get_by_label("quarter").select_option(label="Q4")
    form.get_by_label("limit").fill("0")
    page.keyboard.press("Enter")
    expect(form.get_by_role("status")).to_contain_text("ZeroDivisionError")
    form.get_by_label("limit").fill("2")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Place sales(Q4, 2)").click()
    editor.until(lambda: editor.call("find_nodes", textValue="Rope in Q4")["nodes"])
