"""From a real Vite app to the canvas and back into its source, going only by what the tools reply."""

import pytest
from captured import by_words, change_lines, parent_of, texts
from vite_apps import vite_app

from centina_lab.core.model.errors import CentinaError

pytestmark = pytest.mark.extended

APP, HEADER = "src/App.tsx", "src/components/Header.tsx"
LIST, LIST_CSS = "src/components/TicketList.tsx", "src/components/TicketList.module.css"
BADGE_CSS = "../../packages/ui/badge.css"


@pytest.fixture
def app(design):
    with vite_app("monorepo", design.folder) as app:
        yield app


def test_the_whole_loop(design, cell, app):
    def capture():
        return design.call("capture_page", url=app.url, key="inbox", steps=[{"click": "Account"}])

    def differences():
        reply = design.call("compare_page", nodeId=frame, url=app.url)
        assert reply["matches"] == (not reply["differences"])
        return {(each["property"], each["source"]) for each in reply["differences"]}

    with pytest.raises(CentinaError, match=f"centina allow .*:{app.port}"):
        capture()
    cell.call("allow_address", address=f"127.0.0.1:{app.port}")
    [frame] = capture()["ids"]
    stats = [parent_of(design, words) for words in ("Open", "Waiting", "Solved")]
    rows = [parent_of(design, f"from {name}") for name in ("Ada", "Grace", "Linus")]
    menu = parent_of(design, "Profile")
    assert [design.node(id)["name"] for id in (stats[0], rows[0], menu)] == ["Stat", "row", "List"]

    tried = design.reply("try_on_page", {"edits": [{"target": rows[0], "styles": {"background": "gold"}}]})
    assert tried["images"][0] != tried["images"][1]

    design.call("update_styles", nodes=[{"id": id, "css": {"padding": "24px"}} for id in stats])
    design.call("update_styles", nodes=[{"id": id, "css": {"padding": "16px 20px"}} for id in rows])
    design.call("move_nodes", moves=[{"id": stats[2], "index": 0}])
    design.call("write_html", targetId=menu, html='<li style="padding: 6px 12px; color: #4f46e5">Help</li>')
    assert '{"by": "anyone"}' in design.call("get_visual_changes")
    person = design.view()
    hover = {"on": ":hover", "css": {"background": "#000"}}
    button = {"id": by_words(design, "New ticket"), "css": {"background": "#059669"}, "variants": [hover]}
    person.call("update_styles", nodes=[button, {"id": by_words(design, "Bug"), "css": {"background": "#fee2e2"}}])
    person.call("set_text_content", texts=[{"id": by_words(design, "Support inbox"), "text": "Help desk"}])
    person.call("delete_nodes", ids=[by_words(design, "Version 2.4")])

    lines = change_lines(design, by="anyone")
    assert lines[0] == f"The paths for `Inbox` start at `{app.folder.relative_to(design.hosted.root).as_posix()}/`."
    assert lines.count("That line makes 3 elements of the page. They all change in this way.") == 2
    assert [line for line in lines if line.startswith(("- Tailwind", "  - Set by", "  <"))] == [
        "- Tailwind: remove `tw:p-4`, add `tw:p-6`",
        f"  - Set by `.row` at `{LIST_CSS}:8`, which is shared with 2 other elements",
        '  <li class="tw:px-3 tw:py-1.5 tw:text-brand">Help</li>',
        "- Tailwind: remove `tw:bg-brand` `tw:hover:bg-indigo-700`, add `tw:bg-[#059669]` `tw:hover:bg-black`",
        f"  - Set by `.badge` at `{app.line(BADGE_CSS, '.badge')}`, which is shared with 2 other elements",
    ]
    assert differences() == {
        ("padding", app.line(APP, "tw:p-4")),
        ("padding", f"{LIST_CSS}:8"),
        ("order", app.line(APP, '"Solved"')),
        ("missing", app.line(HEADER, "<ul")),
        ("background-color", app.line(HEADER, "New ticket")),
        ("background-color", app.line(BADGE_CSS, ".badge")),
        ("text", app.line(HEADER, "<h1")),
        ("extra", app.line(APP, "Version 2.4")),
    }

    solved = '<Stat label="Solved" value={87} />'
    app.edit(APP, "tw:p-4", "tw:p-6")
    app.edit(APP, solved, "")
    app.edit(APP, '<Stat label="Open"', f'{solved}\n<Stat label="Open"')
    app.edit(APP, "<p>Version 2.4</p>", "")
    app.edit(LIST_CSS, "12px 16px", "16px 20px")
    app.edit(HEADER, "</ul>", '<li className="tw:px-3 tw:py-1.5 tw:text-brand">Help</li></ul>')
    app.edit(HEADER, "tw:bg-brand", "tw:bg-[#059669]")
    app.edit(HEADER, "tw:hover:bg-indigo-700", "tw:hover:bg-black")
    app.edit(HEADER, "Support inbox", "Help desk")
    person.call("update_styles", nodes=[{"id": by_words(design, "Bug"), "css": {"background": "#e0e7ff"}}])
    assert differences() == set()

    person.call("update_styles", nodes=[{"id": by_words(design, "Synced a minute ago"), "css": {"fontWeight": 700}}])
    app.edit(APP, "a minute", "two minutes")
    app.edit(LIST, "const tickets = [", 'const tickets = [{ id: 4, title: "Crash", from: "Ken", tag: "App" },')
    assert "conflicts" not in capture()
    assert [parent_of(design, "from Ada"), texts(design).count("Help"), texts(design).count("Crash")] == [rows[0], 1, 1]
    assert [line for line in change_lines(design, by="anyone") if line.startswith("-")] == [
        "- `font-weight`: not set → `700`",
        "- Tailwind: add `tw:font-bold`",
    ]
    assert differences() == {("font-weight", app.line(APP, "two minutes"))}
