"""Components, files and lines of apps that a real Vite serves, and the way from the canvas back into their code."""

import json
from contextlib import ExitStack

import pytest
from captured import by_words, change_lines, parent_of, texts
from vite_apps import vite_app

pytestmark = pytest.mark.extended


@pytest.fixture
def start(tmp_path, cell):
    """Start an app and capture it under a key."""
    with ExitStack() as apps:

        def start(name, **options):
            app = apps.enter_context(vite_app(name, tmp_path, **options))
            app.capture = lambda: cell.call("capture_page", url=app.url, waitFor="h2", key="app")
            app.first = app.capture()
            return app

        yield start


def origin(design, id):
    return design.records()[id].get("inApp", {})


def rule_sources(design, id):
    return {rule["selector"]: rule.get("source") for rule in origin(design, id)["rules"]}


def test_react_layers_know_their_components_lines_and_rules(design, cell, start, tmp_path):
    app = start("react")
    card = parent_of(design, "Team")
    assert design.node(card)["name"] == "PlanCard"
    assert {name: value for name, value in origin(design, card).items() if name != "rules"} == {
        "source": app.line("src/PlanCard.tsx", "<article"),
        "component": "PlanCard",
        "usedAt": app.line("src/App.tsx", "<PlanCard"),
        "key": "team",
    }
    assert rule_sources(design, card) == {
        ".card": app.line("src/PlanCard.module.css", ".card {"),
        ".card:hover": app.line("src/PlanCard.module.css", ".card:hover"),
    }
    title, status, label = (by_words(design, each) for each in ("Choose a plan", "All prices are monthly", "Voucher"))
    assert rule_sources(design, title) == {"h1": app.line("src/index.css", "h1 {")}
    assert rule_sources(design, label)[".footer-label"] == app.line("src/footer.scss", "&-label")
    # React gave this element's fiber to "Loading" first.
    assert origin(design, status)["source"] == app.line("src/App.tsx", "All prices")
    badge = parent_of(design, "New")
    assert design.node(badge)["name"] == "Badge"
    assert origin(design, by_words(design, "New"))["source"] == app.line("src/App.tsx", "<Badge>")
    root = next(id for id, each in design.records().items() if each.get("attrs.id") == "root")
    assert origin(design, root)["source"] == app.line("index.html", 'id="root"')
    assert {"App", "PlanCard", "Status", "Badge"} == app.first["named"].keys()
    assert str(tmp_path) not in json.dumps(design.records())

    person = design.view()
    person.call("update_styles", nodes=[{"id": card, "layout": {"padding": 24}}])
    person.call("update_styles", nodes=[{"id": title, "textStyle": {"color": "#ff0000"}}])
    person.call("set_text_content", texts=[{"id": label, "text": "Code"}])
    lines = change_lines(design)
    assert lines[1:6] == [
        f"Source: `{app.line('src/PlanCard.tsx', '<article')}` · Node: `{card}` `PlanCard`",
        f"Component: `PlanCard`, used at `{app.line('src/App.tsx', '<PlanCard')}`",
        "That line makes 3 elements of the page.",
        "- `padding`: `16px` → `24px`",
        "  - Set by `.card` at `src/PlanCard.module.css:1`, which is shared with 2 other elements",
    ]
    assert f"  - Inherited from `body`, by `body` at `{app.line('src/base.css', 'body {')}`" in lines

    before = design.records()
    assert "conflicts" not in app.capture()
    assert design.records() == before
    app.edit("src/PlanCard.module.css", ".card {\n  padding: 16px", "/* Roomy */\n.card {\n  padding: 1.5rem")
    app.edit("src/App.tsx", '  { id: "solo"', '  { id: "free", name: "Free", price: 0 },\n  { id: "solo"')
    app.edit("src/index.css", "32px", "40px")
    assert "conflicts" not in app.capture()
    assert (parent_of(design, "Team"), texts(design)[3:5]) == (card, ["Free", "$0"])
    assert design.node(title)["textStyle"] == {"fontSize": 40, "color": "#ff0000"}
    changes = design.call("get_visual_changes", by="anyone")
    assert "padding" not in changes
    assert "Free" not in changes
    assert f"Source: `{app.line('src/App.tsx', '<label')}`" in changes
    cell.call("undo")
    assert design.records() == before


@pytest.mark.parametrize("name", ["vue", "svelte"])
def test_single_file_components_know_their_lines_and_scoped_rules(design, start, name, tmp_path):
    app = start(name)
    top, inner = f"src/App.{name}", f"src/PlanCard.{name}"
    card = parent_of(design, "Team")
    assert [design.records()[id]["name"] for id in (card, parent_of(design, "New"))] == ["PlanCard", "Badge"]
    assert design.node(parent_of(design, "Choose a plan"))["name"] == "App"
    assert [origin(design, card)[key] for key in ("source", "usedAt")] == [
        app.line(inner, "<article"),
        app.line(top, "<PlanCard "),
    ]
    lines = {"Team": app.line(inner, "<h2"), "$29": app.line(top, "plan.price"), "New": app.line(top, "<Badge>")}
    if name == "vue":
        lines |= {"All prices are monthly": app.line(top, "v-else"), "3 plans": app.line(top, "}} plans")}
        lines |= {"solo": app.line(top, "plans[0]"), "team": app.line(top, "plans[1]")}
        lines |= {"Terms apply": app.line(top, "<component"), "Blog": app.line("src/SiteLinks.vue", "Blog")}
        assert origin(design, by_words(design, "Blog"))["usedAt"] == app.line(top, "<Links")
    assert {words: origin(design, by_words(design, words)).get("source") for words in lines} == lines
    assert origin(design, by_words(design, "$29"))["component"] == "App"
    assert rule_sources(design, card) == {".card": app.line(inner, ".card {")}
    assert rule_sources(design, by_words(design, "$29")) == {".card p": app.line(inner, "(p)")}
    assert [*rule_sources(design, by_words(design, "Team")).values()] == [app.line(inner, ".title {")]
    assert rule_sources(design, design.records()[card]["place"][0]) == {".plans": app.line(top, ".plans {")}
    assert str(tmp_path) not in json.dumps(design.records())

    design.view().call("update_styles", nodes=[{"id": card, "style": {"opacity": 0.5}}])
    app.edit(top, '{ id: "team"', '{ id: "duo", name: "Duo", price: 19 },\n  { id: "team"')
    app.edit(inner, "padding: 16px", "padding: 20px")
    assert "conflicts" not in app.capture()
    assert parent_of(design, "Team") == card
    assert (design.node(card)["style"]["opacity"], design.node(card)["layout"]["padding"]) == (0.5, 20)
    assert "opacity" not in design.node(parent_of(design, "Duo"))["style"]


@pytest.mark.parametrize(("name", "file"), [("tailwind", "src/App.tsx"), ("older", "src/App.jsx")])
def test_changes_to_a_tailwind_app_come_as_classes_of_its_own_theme(design, start, name, file):
    app = start(name)
    card, button, note = parent_of(design, "Team"), by_words(design, "Choose Team"), texts(design)[-1]
    row = design.records()[card]["place"][0]
    assert origin(design, button)["source"] == app.line(file, "<button")
    assert origin(design, card)["usedAt"] == app.line(file, "<PlanCard ")
    person = design.view()

    def said(id, css, **where):
        design.call("clear_visual_changes", upTo=10**6)
        others = [each for each in design.node(id).get("variants", ()) if not where.items() <= each.items()]
        change = {"variants": [*others, {**where, "css": css}]} if where else {"css": css}
        person.call("update_styles", nodes=[{"id": id, **change}])
        lines = [line for line in change_lines(design) if line.startswith(("- Tailwind", "  - "))]
        person.call("undo")
        return [line.strip(" -").replace("`", "") for line in lines]

    assert said(card, {"padding": "24px", "border-radius": "14px"}) == [
        "Tailwind: remove rounded-lg p-4, add rounded-card p-6"
    ]
    assert said(card, {"padding-top": "13px"}) == ["Tailwind: add pt-[13px]"]
    assert said(card, {"border-width": "3px"}) == [
        f"Tailwind: remove border, add {'border-3' if name == 'tailwind' else 'border-[3px]'}"
    ]
    assert said(button, {"background": "#34d399"}) == ["Tailwind: remove bg-brand, add bg-mint"]
    assert said(by_words(design, "Team"), {"font-weight": "700"}) == ["Tailwind: remove font-semibold, add font-bold"]
    large = {"font-size": "24px", "line-height": "32px"}
    assert said(by_words(design, "Team"), large) == ["Tailwind: remove text-xl, add text-2xl"]
    assert said(button, {"background-color": "#7c3aed"}, on=":hover") == [
        "Tailwind: remove hover:bg-black, add hover:bg-brand"
    ]
    assert said(row, {"gap": "32px"}, when="(min-width: 1120px)") == ["Tailwind: add wide:gap-8"]
    assert said(by_words(design, note), {"font-style": "normal"}) == [
        f"Set by .note at {app.line('src/index.css', '.note')}"
    ]

    design.call("clear_visual_changes", upTo=10**6)
    person.call("update_styles", nodes=[{"id": card, "layout": {"padding": 24}}])
    person.call("update_styles", nodes=[{"id": button, "textStyle": {"fontWeight": 700}}])
    assert "font-style" not in design.call("get_visual_changes")
    person.call("undo")
    person.call("write_html", targetId=row, html='<a href="/help" style="padding: 8px 16px; color: #34d399">Help</a>')
    assert '  <a class="px-4 py-2 text-mint" href="/help">Help</a>' in change_lines(design)
    app.edit(file, "p-4", "p-6")
    app.edit(file, "</section>", '<a className="px-4 py-2 text-mint" href="/help">Help</a></section>')
    assert "conflicts" not in app.capture()
    assert texts(design).count("Help") == 1
    assert "changed nothing" in design.call("get_visual_changes", by="anyone")


def test_a_production_build_has_no_minified_names_and_no_lines(design, start):
    app = start("react", built=True)
    origins = [record["inApp"] for record in design.records().values() if "inApp" in record]
    assert not app.first["named"]
    assert not {"source", "component", "usedAt"} & {key for each in origins for key in each}
    assert not any("source" in rule for each in origins for rule in each.get("rules", ()))
    card = parent_of(design, "Team")
    design.view().call("update_styles", nodes=[{"id": card, "layout": {"padding": 24}}])
    assert change_lines(design)[1:] == [
        f"Node: `{card}` `{design.node(card)['name']}`",
        "- `padding`: `16px` → `24px`",
        "  - Set by `.card` (its file is not known), which is shared with 2 other elements",
    ]
