"""What exported code says: its files, names, props, loops and imports. test_projects.py builds it and looks at it."""

import base64
import io
import re
import sys
import zipfile

import billing_app
import kit_screens
import pytest

from centina_lab.features.exporter.recursion import with_room
from centina_lab.features.exporter.tree import Element

BUTTON = {
    "name": "Button",
    "props": {"tone": ["plain", "alert"], "label": "Save", "busy": False},
    "html": """<style>button { padding: 8px } [data-tone=alert] { color: #c00 }</style>
      <button><b data-prop="label"></b><i data-if="busy">…</i></button>""",
}
LINK = {"importFrom": "@acme/ui", "name": "Action"}
RENAMED = {"label": "children", "busy": None, "tone": {"name": "variant", "options": {"alert": "danger"}}}


def files_of(design, **args):
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(design.call("export_code", save=False, **args)["data"])))
    return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


def squeezed(code):
    return " ".join(code.split())


@pytest.fixture
def screen(design, write):
    return lambda html: write(f"<main layer-name='Home' style='width:1280px'>{html}</main>")["Home"]


def test_screens_share_typed_components_tokens_and_routes(design):
    ids = list(billing_app.build(design).values())
    files = files_of(design, ids=ids, framework="react", typescript=True)
    assert sum("function Button(" in text for text in files.values()) == 1
    button, card, tag = (squeezed(files[f"src/components/{name}.tsx"]) for name in ("Button", "Card", "Tag"))
    assert 'tone?: "primary" | "quiet" | "danger";' in button and "withIcon?: boolean;" in button
    assert "{withIcon && (icon ?? <PlusIcon />)}" in button and "{...rest}" in button
    assert '{children ?? "Nothing yet"}' in card and "actions?: ReactNode;" in card
    assert "topic?: string; countClass?: string;" in tag
    assert '<Button tone="quiet" size="small" label={action} />' in files["src/components/Person.tsx"]
    overview = squeezed(files["src/screens/Overview.tsx"])
    assert '{ customer: "Birch", total: "$320", status: "paid", label: "Paid" }' in overview
    assert "{stats.map((stat) => ( <Stat key={stat.label} {...stat} /> ))}" in overview
    assert '"#/team-settings": TeamSettings' in files["src/App.tsx"] and 'href: "#/team-settings"' in overview
    assert "1280px" not in files["src/screens/Overview.css"]
    for named in ('[data-theme~="dark"]', ".type-heading-page {", ".effect-raised {", "@keyframes pulse", "@font-face"):
        assert named in files["src/tokens.css"]

    files = files_of(design, ids=ids, framework="vue", styling="tailwind")
    assert "--spacing-gutter: var(--space-gutter);" in files["src/index.css"]
    assert "rounded-card bg-surface p-gutter max-sm:p-3" in files["src/components/Card.vue"]
    assert 'danger: "bg-danger"' in files["src/components/Button.vue"]
    assert not [name for name in files if name.endswith((".ts", ".tsx"))]
    classes = " ".join(text for name, text in files.items() if "/components/" in name)
    assert set(re.findall(r"[\w-]+-\[\S+\]", classes)) == {"text-[length:smaller]"}


@pytest.mark.parametrize("framework", ["react", "solid"])
def test_one_node_keeps_the_files_that_scripts_count_on(design, screen, framework):
    files = files_of(design, nodeId=screen("<p>Hi</p>"), framework=framework)
    usual = {"index.html", "package.json", "vite.config.js", "src/main.jsx", "src/index.css", "src/Home.jsx"}
    assert files.keys() == {*usual, "src/Home.css", "eslint.config.js"}
    assert "export default function Home()" in files["src/Home.jsx"]


def test_a_main_alone_is_the_component_with_all_its_options(design):
    [main] = design.call("define_component", **BUTTON)["ids"]
    files = files_of(design, nodeId=main, framework="react", typescript=True)
    assert 'tone?: "plain" | "alert"' in files["src/Button.tsx"] and '"alert"' in files["src/Button.css"]
    assert not [name for name in files if "components" in name]
    design.call("export", ids=[main], path="Button.tsx")
    design.call("get_component", nodeId=main, framework="solid", path="Button.jsx")
    assert "}: ButtonProps)" in (design.folder / "Button.tsx").read_text()
    assert "interface" not in (design.folder / "Button.jsx").read_text()


def test_an_option_can_change_words_and_the_props_of_a_nested_instance(design, screen):
    design.call("define_component", **BUTTON)
    html = "<div><p layer-name='Status'>Fine</p><x-button layer-name='Action'/></div>"
    [main] = design.call("define_component", name="Notice", props={"kind": ["ok", "bad"]}, html=html)["ids"]
    status, action = design.node(main)["children"]
    design.call("show_option", nodeId=main, props={"kind": "bad"})
    design.call("set_text_content", texts=[{"id": status, "text": "Broken"}])
    design.call("set_props", instances=[{"id": action, "props": {"tone": "alert"}}])
    files = files_of(design, nodeId=screen("<x-notice kind='bad'/>"), framework="react")
    notice = squeezed(files["src/components/Notice.jsx"])
    assert '{kind === "bad" ? "Broken" : "Fine"}' in notice and 'tone={kind === "bad" ? "alert" : "plain"}' in notice
    assert '<Notice kind="bad" />' in files["src/Home.jsx"]


def test_names_that_code_cannot_have_are_mended_and_kept_apart(design, write):
    names = ("設定", "App", "app", "404", '"><script>', "../x", "Button")
    design.call("define_component", **{**BUTTON, "props": {**BUTTON["props"], "class": "a", "default": True}})
    html = "".join(f"<div layer-name='{name}'><x-button/></div>" for name in names)
    files = files_of(design, ids=list(write(html).values())[: len(names)], framework="react")
    screens = sorted(re.findall(r"src/screens/(\w+)\.jsx", " ".join(files)))
    assert screens == ["AppScreen", "AppScreen2", "ButtonScreen", "Screen404", "Screen設定", "Script", "X"]
    assert all(f'"#/{route}"' in files["src/App.jsx"] for route in ("設定", "app", "app-2", "script", "x"))
    assert "defaultProp = true" in files["src/components/Button.jsx"]


def test_a_locale_gives_the_words_of_screens_and_of_components(design, screen):
    design.call("define_component", **BUTTON)
    home = screen("<x-button/><x-button label='Send'/>")
    first, second = (design.node(id)["children"][0] for id in design.node(home)["children"])
    translations = [{"id": first, "text": "Sichern"}, {"id": second, "text": "Senden"}]
    design.call("add_locales", locales=["de"])
    design.call("set_translations", locale="de", translations=translations)
    code = files_of(design, nodeId=home, framework="react", locale="de")["src/Home.jsx"]
    assert '<Button label="Sichern" />' in code and '<Button label="Senden" />' in code


def test_a_link_imports_the_teams_component_and_outlasts_changes(design, screen):
    [main] = design.call("define_component", **BUTTON)["ids"]
    home = screen("<x-button tone='alert' label='Delete' busy/>")
    design.edit("link_component", nodeId=main, props=RENAMED, **LINK)
    design.call("define_component", **{**BUTTON, "html": BUTTON["html"].replace("8px", "9px")})
    design.call("update_prop", nodeId=main, prop="tone", name="mood", renameOptions={"alert": "warning"})
    for framework, suffix in (("react", "jsx"), ("vue", "vue")):
        files = files_of(design, nodeId=home, framework=framework)
        assert 'import { Action } from "@acme/ui";' in files[f"src/Home.{suffix}"]
        assert '<Action variant="danger">Delete</Action>' in files[f"src/Home.{suffix}"]
        assert not [name for name in files if "components" in name]
    assert "@acme/ui" in design.call("get_component", nodeId=home, framework="solid")["code"]
    assert "<button" in files_of(design, nodeId=home)["index.html"]

    design.call("link_component", nodeId=main, importFrom="./ui/Button", name="default")
    both = files_of(design, ids=[home, screen("<x-button/>")], framework="react")
    assert 'import Button from "../ui/Button";' in both["src/screens/Home.jsx"]
    words = design.node(design.node(home)["children"][0])["children"][0]
    design.call("update_styles", nodes=[{"id": words, "textStyle": {"fontSize": 40}}])
    [warning] = design.call("export_code", nodeId=home, framework="react", save=False)["warnings"]
    assert "“Button” override inner layers" in warning
    design.edit("link_component", nodeId=main, importFrom=None)
    assert "src/components/Button.jsx" in files_of(design, nodeId=home, framework="react")


def test_a_link_travels_with_a_library_and_a_designs_own_outlasts_an_update(design):
    [main] = design.call("define_component", **BUTTON)["ids"]
    design.call("link_component", nodeId=main, **LINK)
    path = design.call("publish_library", name="Kit")["path"]
    other = design.hosted.link(folder=design.folder, document="other.centina")
    other.call("enable_library", library=path)
    [home] = other.call("write_html", html="<main layer-name='Home'><x-button/></main>")["ids"]
    assert "@acme/ui" in files_of(other, nodeId=home, framework="react")["src/Home.jsx"]
    other.edit("link_component", nodeId=other.node(home)["children"][0], importFrom="@ours/kit")
    design.call("define_component", **{**BUTTON, "html": BUTTON["html"].replace("8px", "9px")})
    design.call("publish_library", name="Kit")
    other.call("update_library", library="Kit")
    assert 'import { Button } from "@ours/kit";' in files_of(other, nodeId=home, framework="react")["src/Home.jsx"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ({"importFrom": 'x"; alert(1); "'}, "is not a module's name"),
        ({"name": "my button"}, "cannot be a component's name"),
        ({"props": {"tonne": "variant"}}, "tone"),
        ({"props": {"tone": {"options": {"loud": "x"}}}}, "alert"),
        ({"props": {"tone": "a={b}"}}, "cannot be a prop's name"),
        ({"props": {"tone": "label"}}, "both be passed as 'label'"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(design, args, message):
    [main] = design.call("define_component", **BUTTON)["ids"]
    assert message in design.refused("link_component", nodeId=main, **LINK | args)


def test_only_components_are_linked_and_only_one_list_of_screens_is_taken(design):
    box = design.box()
    assert "neither a main" in design.refused("link_component", nodeId=box, **LINK)
    assert "exactly one of nodeId and ids" in design.refused("export_code", nodeId=box, ids=[box])


@pytest.mark.parametrize(
    ("css", "classes"),
    [
        ("padding: 8px 16px; margin: -4px auto 0; width: 50%", "box-content mx-auto -mt-1 w-1/2 px-4 py-2"),
        ("box-sizing: border-box; width: 24px; height: 24px; border-radius: 50%", "size-6 rounded-full"),
        ("border-bottom: 2px dashed #fff; opacity: .5", "border-b-2 border-dashed border-white opacity-50"),
        ("font-size: 18px; line-height: 28px; letter-spacing: -0.025em", "text-lg tracking-tight"),
        ("display: grid; grid-template-columns: 1fr 2fr; gap: 2px 4px", "grid grid-cols-[1fr_2fr] gap-x-1 gap-y-0.5"),
        ("} p:hover { color: #000 } @media (min-width: 768px) { p { display: none }", "hover:text-black md:hidden"),
    ],
)
def test_utilities_come_from_the_scales(design, screen, css, classes):
    files = files_of(design, nodeId=screen(f"<style>p {{ margin: 0; {css} }}</style><p>Hi</p>"), styling="tailwind")
    assert sorted(re.search(r'<p\s+class="([^"]*)"', files["index.html"])[1].split()) == sorted(classes.split())


def test_only_the_last_row_lacks_its_border_and_the_rows_are_one_loop(design, screen):
    style = "<style>li { border-bottom: 1px solid } li:last-child { border-bottom: 0 }</style>"
    home = screen(style + "<ul layer-name='Steps'><li>Plan<li>Draw<li>Ship</ul>")
    code = files_of(design, nodeId=home, framework="solid", styling="tailwind")["src/Home.jsx"]
    assert 'divide-y"> <For each={steps}>{(step) => <li>{step.label}</li>}' in squeezed(code)


@pytest.mark.parametrize("framework", ["html", "react", "vue"])
def test_the_deepest_nesting_is_written(design, screen, framework):
    home = screen("<div><i>a</i><i>b</i>" * 250 + "Deep")
    files = files_of(design, nodeId=home, framework=framework)
    assert sum(text.count("<div") for text in files.values()) >= 250
    if framework != "vue":
        assert "<div" in design.call("get_component", nodeId=home, framework=framework)["code"]


def test_an_option_that_lacks_a_state_or_a_breakpoint_gets_back_what_lies_beneath(design, screen):
    html = """<style>p { border: 1px solid #00f; columns: 3 } [data-kind=a]:hover { border-color: #0f0 }
      @media (max-width: 900px) { [data-kind=b] { columns: 2 } }
      @media (max-width: 500px) { [data-kind=a] { columns: 1 } }</style><p>Words</p>"""
    design.call("define_component", name="Note", props={"kind": ["a", "b"]}, html=html)
    sheet = squeezed(files_of(design, nodeId=screen("<x-note/>"), framework="react")["src/components/Note.css"])
    assert '.note:where([data-kind="b"]):hover { border-color: #0000ff; }' in sheet
    assert '(max-width: 500px) { .note:where([data-kind="b"]) { columns: 2; } }' in sheet


def test_a_screen_that_is_an_instance_is_fluid_and_a_slot_in_a_table_row_holds_cells(design):
    design.call("add_starter_kit")
    [dashboard] = design.call("write_html", html=kit_screens.DASHBOARD)["ids"]
    files = files_of(design, nodeId=dashboard, framework="react")
    assert "<AppShell" in files["src/Dashboard.jsx"] and "1280px" not in files["src/Dashboard.css"]
    assert "<TableCell>{row.customer}</TableCell>" in files["src/Dashboard.jsx"]
    assert "<td" not in files["src/components/TableRow.jsx"]
    assert not re.search(r"<tr[^>]*>\s*<span", design.call("get_component", nodeId=dashboard)["code"])


def test_a_prop_gives_a_background_picture(design, screen):
    html = "<div style='height: 40px; background: url(https://example.org/a.png) center / cover no-repeat'></div>"
    [main] = design.call("define_component", name="Cover", html=html)["ids"]
    design.call("add_prop", nodeId=main, name="photo", type="image", default="https://example.org/a.png")
    design.call("bind_prop", nodeId=main, field="style.fills", prop="photo")
    home = screen("<x-cover photo='https://example.org/b.png'/>")
    files = files_of(design, nodeId=home, framework="react")
    assert '<Cover photo="https://example.org/b.png" />' in files["src/Home.jsx"]
    assert 'backgroundImage: `url("${photo}")`' in files["src/components/Cover.jsx"]
    assert "background: none center / cover no-repeat" in files["src/components/Cover.css"]
    assert "background-image: url(https://example.org/b.png)" in files_of(design, nodeId=home)["index.html"]


def test_a_fields_control_gets_the_other_props_and_keeps_what_is_typed(design):
    design.call("add_starter_kit")
    [settings] = design.call("write_html", html=kit_screens.SETTINGS)["ids"]
    files = files_of(design, nodeId=settings, framework="react", typescript=True)
    for name, tag in (("Input", "input"), ("Switch", "input"), ("Select", "select"), ("Textarea", "textarea")):
        code = files[f"src/components/{name}.tsx"]
        assert f'ComponentProps<"{tag}">' in code and re.findall(r"<(\w+)[^<]*\{\.\.\.rest\}", code) == [tag]
    assert "defaultValue={defaultValue}" in files["src/components/Input.tsx"]
    assert '<Input label="Name" defaultValue="Ledger Ltd" />' in files["src/Settings.tsx"]
    assert '<Checkbox label="Send a weekly summary" defaultChecked />' in files["src/Settings.tsx"]
    assert 'label="Reminders" hint="When an invoice is overdue." />' in files["src/Settings.tsx"]

    files = files_of(design, nodeId=settings, framework="vue")
    field = squeezed(files["src/components/Input.vue"])
    assert re.search(r'<input v-model="value"[^<]*v-bind="\$attrs"', field) and ":value" not in field
    assert '<label class="input" :class="className"' in field and "inheritAttrs: false" in field


def test_an_attribute_of_a_fields_instance_stays_on_its_root(design, screen):
    design.call("define_component", name="Field", html="<label>Name <input></label>")
    home = screen("<x-field dir='rtl'/>")
    assert re.search(r'<label[^<]*dir="rtl"', files_of(design, nodeId=home)["index.html"])
    files = files_of(design, nodeId=home, framework="react")
    assert re.search(r"<label[^<]*dir=\{dir\}", files["src/components/Field.jsx"])


def test_no_two_files_differ_only_in_case(design, write):
    for name in ("Nav bar", "Navbar"):
        design.call("define_component", name=name, html="<nav>Hi</nav>")
    made = write("".join(f"<div layer-name='{name}'><x-nav-bar/><x-navbar/></div>" for name in ("Log in", "Login")))
    files = files_of(design, ids=[made["Log in"], made["Login"]], framework="react")
    assert len({name.lower() for name in files}) == len(files)


def test_vue_writes_a_class_with_quotes_as_tailwind_reads_it(design, screen):
    html = "<style>p::before { content: 'new' } [data-kind=loud] { color: #fff }"
    html += "[data-kind=__proto__] { color: #000 }</style><p>Hi</p>"
    design.call("define_component", name="Note", props={"kind": ["plain", "loud", "__proto__"]}, html=html)
    note = files_of(design, nodeId=screen("<x-note/>"), framework="vue", styling="tailwind")["src/components/Note.vue"]
    assert "before:content-['new']" in note and '["__proto__"]: "text-black"' in note


def test_an_imported_state_is_written_without_a_double_negation(design, screen):
    home = screen("<style>button:not(:disabled) { outline: 1px solid }</style><button>Go</button>")
    for styling in ("css", "tailwind"):
        code = " ".join(files_of(design, nodeId=home, styling=styling).values())
        assert ":disabled" in code and ":not(:not(" not in code


def test_old_attributes_that_tailwinds_reset_undoes_are_named(design, screen):
    home = screen("<hr size='4'>")
    [warning] = design.call("export_code", nodeId=home, styling="tailwind", save=False)["warnings"]
    assert "hr size" in warning


def test_a_deep_tree_leaves_pythons_recursion_limit_as_it_was():
    top = Element("div")
    for _ in range(sys.getrecursionlimit()):
        top = Element("div", children=[top])
    limit = sys.getrecursionlimit()
    assert with_room(top, top.text) == ""
    assert sys.getrecursionlimit() == limit


def test_names_in_other_scripts_are_kept(design, write):
    html = "<style>[data-тон=яркий] { color: red }</style><p data-prop='текст'></p>"
    design.call("define_component", name="Синяя кнопка", props={"тон": ["тихий", "яркий"], "текст": "Да"}, html=html)
    design.call("define_component", name="カード", html="<div>Hi</div>")
    inside = "<x-синяя-кнопка тон='яркий'/><x-カード/>"
    made = write("".join(f"<div layer-name='{name}'>{inside}</div>" for name in ("設定", "होम")))
    files = files_of(design, ids=[made["設定"], made["होम"]], framework="react")
    assert '<ComponentСиняяКнопка тон="яркий" текст="Да" />' in files["src/screens/Screenहोम.jsx"]
    assert "component-カード" in files["src/components/Componentカード.jsx"]
    assert '[data-option="яркий"]' in files["src/components/ComponentСиняяКнопка.css"]
    assert "src/components/Component_синяя_кнопка.vue" in files_of(design, nodeId=made["設定"], framework="vue")


@pytest.mark.parametrize(("name", "styling"), [("Main", "css"), ("cn", "tailwind")])
def test_a_lone_screen_has_another_name_than_the_modules_beside_it(design, write, name, styling):
    home = write(f"<div layer-name='{name}'>Hi</div>")[name]
    files = files_of(design, nodeId=home, framework="react", styling=styling)
    assert f"src/{name.title()}Screen.jsx" in files and f'"./{name.title()}Screen"' in files["src/main.jsx"]


def test_the_kits_code_has_nothing_needless_and_a_fields_style_is_on_its_root(design):
    design.call("add_starter_kit")
    [settings] = design.call("write_html", html=kit_screens.SETTINGS)["ids"]
    files = files_of(design, nodeId=settings, framework="react", styling="tailwind")
    assert "relative" not in files["src/Settings.jsx"]
    button, field = (files[f"src/components/{name}.jsx"] for name in ("Button", "Input"))
    assert button.count("type-label") == 1 and 'tone === "secondary" && "effect-raised"' in button
    assert "name={name || undefined}" in field and re.search(r"<label[^<]*style=\{style\}", field)
    assert not re.search(r'(name|placeholder)=""', files_of(design, nodeId=settings)["index.html"])
    field = files_of(design, nodeId=settings, framework="vue")["src/components/Input.vue"]
    assert re.search(r'<label[^<]*:style="style"', field) and "style: [String, Object]" in field


def test_a_fields_look_follows_what_is_entered(design, screen):
    for kind in ("checkbox", "radio"):
        html = "<style>[data-checked] { color: red }</style>"
        html += f"<label><input type={kind} data-prop-checked='checked'>Yes</label>"
        design.call("define_component", name=kind.title(), props={"checked": False}, html=html)
    home = screen("<x-checkbox checked/><x-radio checked/>")
    files = files_of(design, nodeId=home, framework="react")
    box, radio = (files[f"src/components/{name}.jsx"] for name in ("Checkbox", "Radio"))
    assert "<Checkbox defaultChecked />" in files["src/Home.jsx"] and "<Radio checked />" in files["src/Home.jsx"]
    assert "const checked = controlled ?? entered;" in box and "setEntered(event.target.checked);" in box
    assert all(" checked={checked}" in code and "defaultChecked={" not in code for code in (box, radio))
    assert 'v-model="checked"' in files_of(design, nodeId=home, framework="vue")["src/components/Checkbox.vue"]
