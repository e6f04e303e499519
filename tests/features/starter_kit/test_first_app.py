"""An agent's first app, from an empty design to exported pages."""

from contextlib import closing

import pytest
from accessibility import serious_findings_on_page
from kit_screens import DASHBOARD, SETTINGS

FOCUS_RING = (
    "(({ outlineStyle, outlineWidth }) => [outlineStyle, outlineWidth])(getComputedStyle(document.activeElement))"
)


@pytest.mark.slow
def test_an_agent_builds_two_responsive_and_accessible_screens_in_twelve_calls(lab, lab_folder, browser):
    calls = []
    with lab.agent("stdio", folder=lab_folder) as agent:

        def call(tool, **args):
            calls.append(tool)
            return agent(tool, **args)

        def call_unlisted(tool, **args):
            return call("batch", calls=[{"tool": tool, "args": args}])["results"][0]

        call("open_document", path="ledger.centina", create=True)
        call("get_canvas_info")
        kit = call_unlisted("add_starter_kit", accent="#0b6b5d")
        assert "x-app-shell" in kit["components"]
        written = [call("write_html", html=html) for html in (DASHBOARD, SETTINGS)]
        assert [each["warnings"] for each in written] == [[], []]
        assert call("lint_design", widths=[390])["findings"] == []
        call_unlisted("export_code", ids=[each["ids"][0] for each in written], path="site")
        call("finish_working_on_nodes", summary="A dashboard and a settings page")
    assert len(calls) <= 12

    with closing(browser.new_page()) as page:
        for file, heading in (("index.html", "Dashboard"), ("settings.html", "Settings")):
            page.goto((lab.root / lab_folder / "site" / file).as_uri())
            backgrounds = set()
            for width, theme in ((1280, "light"), (1280, "dark"), (390, "light"), (390, "dark")):
                page.set_viewport_size({"width": width, "height": 800})
                page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", theme)
                assert page.evaluate("document.documentElement.scrollWidth") == width
                assert serious_findings_on_page(page) == [], (file, width, theme)
                backgrounds.add(page.get_by_role("banner").evaluate("(each) => getComputedStyle(each).backgroundColor"))
            assert len(backgrounds) == 2
            assert page.get_by_role("heading", level=1).inner_text() == heading
            page.keyboard.press("Tab")
            assert page.evaluate(FOCUS_RING) == ["solid", "2px"]

        page.get_by_role("switch", name="Reminders").check()
        page.get_by_role("combobox", name="Currency").select_option("Euro")
        page.get_by_role("radio", name="Due in 30 days").check()
        assert not page.get_by_role("radio", name="Due in 14 days").is_checked()
        page.get_by_role("link", name="Dashboard").click()
        assert page.get_by_role("table").get_by_role("row").filter(has_text="Fern Studio").inner_text().endswith("$860")
