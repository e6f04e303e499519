"""Projects of several screens: what is in them, and that they install, pass their checks and match the canvas."""

import re

import billing_app
import kit_screens
import pytest
import utility_screen
from playwright.sync_api import expect
from projects import WIDTHS, Visitor, canvas_pictures, faults_of, mismatch, tailwinds_reset


@pytest.fixture(scope="module")
def product(hosted):
    """A link to a design that holds the product, and its screens by route."""
    folder = hosted.new_folder()
    design = hosted.link(folder=folder, document="billing.centina")
    screens = billing_app.build(design)
    wanted = {route: canvas_pictures(design, id) for route, id in screens.items()}
    design.close()
    return folder, screens, wanted


@pytest.fixture
def export(hosted, product, request):
    """Export the product, and get its folder."""
    folder, screens, _ = product
    design = hosted.link(folder=folder, document="billing.centina")

    def export(**options):
        path = "".join(filter(str.isalnum, request.node.name + repr(options)))[-80:]
        assert design.call("export_code", ids=list(screens.values()), path=path, **options)["warnings"] == []
        for route, id in screens.items() if options.get("typescript") and options["framework"] != "vue" else ():
            # A screen as one .tsx file must pass the same checks.
            design.call("export", ids=[id], path=f"{path}/src/alone/{route}.tsx", framework=options["framework"])
        return folder / path

    yield export
    hosted.close_links()


def differences(visitor, wanted, reset):
    faults = {}
    for route, pictures in wanted.items():
        visitor.open(route)
        faults |= {(route, width): mismatch(pictures[width], visitor.picture(width)) for width in WIDTHS}
        if reset:
            visitor.page.add_style_tag(content=reset)
            faults[route, "reset"] = mismatch(pictures[WIDTHS[0]], visitor.picture(WIDTHS[0]))
    return {view: fault for view, fault in faults.items() if fault}


def check_screens(browser, site, wanted, reset=""):
    visitor = Visitor(browser, site)
    faults = differences(visitor, wanted, reset)
    visitor.open()
    visitor.page.get_by_role("link", name="Team").click()
    visitor.page.get_by_text(billing_app.AWKWARD, exact=True).wait_for()
    visitor.page.close()
    assert (faults, visitor.complaints) == ({}, [])


def test_plain_html_needs_no_build_and_matches_the_canvas(export, product, browser):
    site = export()
    pages = sorted(file.name for file in site.glob("*.*"))
    assert pages == ["about.html", "index.html", "styles.css", "team-settings.html"]
    check_screens(browser, site, product[2])


@pytest.mark.extended
@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    ("framework", "styling", "typescript"),
    [
        *((framework, "css", True) for framework in ("react", "vue", "solid")),
        ("react", "tailwind", False),
        ("vue", "tailwind", False),
        ("solid", "tailwind", True),
        ("html", "tailwind", False),
    ],
)
def test_a_project_passes_its_checks_and_matches_the_canvas(export, product, browser, framework, styling, typescript):
    project = export(framework=framework, styling=styling, typescript=typescript)
    faults = faults_of(project)
    assert not any(faults.values()), "\n".join(faults.values())
    assert not typescript or list(faults) == ["install", "typecheck", "lint", "build"]
    check_screens(browser, project / "dist", product[2], tailwinds_reset() if styling == "css" else "")


@pytest.mark.extended
@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    ("framework", "styling", "version"), [("react", "tailwind", 4), ("solid", "css", 3), ("vue", "css", 4)]
)
def test_screens_from_the_starter_kit_and_from_tailwinds_classes_do_so_too(
    design, browser, framework, styling, version
):
    design.call("add_starter_kit")
    markup = {"dashboard": kit_screens.DASHBOARD, "settings": kit_screens.SETTINGS}
    screens = {route: design.call("write_html", html=html)["ids"][0] for route, html in markup.items()}
    screens[f"releases-{version}"] = utility_screen.write(design, version)
    wanted = {route: canvas_pictures(design, id) for route, id in screens.items()}
    options = {"framework": framework, "styling": styling, "typescript": True}
    design.call("export_code", ids=list(screens.values()), path="app", **options)
    faults = faults_of(design.folder / "app")
    assert not any(faults.values()), "\n".join(faults.values())
    visitor = Visitor(browser, design.folder / "app/dist")
    assert differences(visitor, wanted, tailwinds_reset() if styling == "css" else "") == {}
    link = visitor.page.get_by_role("link", name="All")
    link.focus()
    link.hover()
    expect(link).to_have_css("box-shadow", re.compile(r"0px 0px 0px 4px, .* 0px 10px 15px -3px"))
    visitor.page.close()
