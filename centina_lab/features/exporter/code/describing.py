"""Describes a project: it reads the screens, finds their components, styles both, and folds repeated rows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from centina_lab.core.markup.css_text import split, variables_in
from centina_lab.core.markup.themes import as_css, declarations
from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.messages import MessageType, name_some
from centina_lab.core.model.records import Record, group_of
from centina_lab.core.model.shared_styles import is_style
from centina_lab.features.exporter import styles, themes
from centina_lab.features.exporter.code import (
    classes,
    components,
    fields,
    loops,
    mains,
    names,
    reset,
    screens,
    siblings,
    tidying,
)
from centina_lab.features.exporter.code.differences import added
from centina_lab.features.exporter.code.model import Project, Style, Target, Unit
from centina_lab.features.exporter.code.reading import NamedStyles, read
from centina_lab.features.exporter.code.tailwind import classes as utilities
from centina_lab.features.exporter.code.tailwind.composites import sizes_with_line_heights
from centina_lab.features.exporter.code.tailwind.groups import name_groups
from centina_lab.features.exporter.code.tailwind.longhands import split_shorthands
from centina_lab.features.exporter.code.tailwind.theme import Theme
from centina_lab.features.exporter.code.writers import calls, pages
from centina_lab.features.exporter.code.writers.app import IMPORTED_NAMES
from centina_lab.features.exporter.tree import Element
from centina_lab.features.locales.model import base_code

OVERRIDES_NOT_PASSED = MessageType(
    "overrides-not-passed",
    agent="Instances of {names} override inner layers, and the linked code has no prop for that, so it is left out.",
    person="Instances of {names} have changes inside that the linked component cannot be given. They were left out.",
)
UNDONE_BY_RESET = MessageType(
    "attributes-undone-by-reset",
    agent="Tailwind's reset undoes the look of the old HTML attributes {names}. Use styles for them, or plain CSS.",
    person="Tailwind undoes the look of the old HTML attributes {names}. Use styles for them, or export plain CSS.",
)


@dataclass
class Source:
    """What a project is described from."""

    target: Target
    screens: dict[str, Element]
    """The tree of each, by its node."""
    samples: mains.Samples
    definitions: list[Record]
    """The font faces, keyframes and other named rules."""
    variables: list[Record] = field(default_factory=list)
    """The variables and the shared styles that the trees use."""
    assets: frozenset[str] = frozenset()
    title: str = ""
    warnings: list[str] = field(default_factory=list)

    @property
    def records(self) -> Records:
        return self.samples.records


def describe_project(source: Source) -> Project:
    """Describe the screens, each of which is an `html` element, as one project."""
    target, records = source.target, source.records
    shared = NamedStyles(source.variables)
    has_components = target.framework != "html" or target.styling == "css"
    units = _screens(source, shared, has_components)
    definitions = read_mains(source, shared) if has_components else {}
    samples = {root: id for id, main in definitions.items() for _, root in main.samples}
    files = pages.file_names([each.route for each in units])
    addresses = files if target.framework == "html" else {route: f"#/{route}" for route in files}
    colors, lengths = (_variables_of(source.variables, kind) for kind in ("color", "number"))
    roots = {**{each.root: "" for each in units}, **samples}
    if target.styling == "tailwind" and (undone := reset.undone_attributes(roots)):
        source.warnings.append(UNDONE_BY_RESET(names=name_some(undone)))
    sized = reset.sized_mains(roots)
    for root, main in roots.items():
        tidying.link_screens(root, addresses if len(units) > 1 else {})
        reset.withstand_reset(root, shared.css, main, sized)
        if target.styling == "tailwind":
            split_shorthands(root, shared.css, colors, lengths)
    title = units[0].title if len(units) == 1 else source.title
    project = Project(target, title, units, [], assets=source.assets)
    add_components(project, definitions, shared, source)
    tokens = [each for each in source.variables if not is_style(each)]
    named = [styles.rule(f".{name}", css) for name, css in shared.css.items()]
    if named and target.styling == "tailwind":
        named = [styles.nested("@layer components", named)]
    project.tokens = [*themes.rules(records, tokens), *named, *map(styles.definition, source.definitions)]
    project.root_attrs = {"lang": str(units[0].root.attrs.get("lang", base_code(records)))}
    _write_styles(project, source, shared)
    for unit in project.units() if target.framework != "html" else ():
        loops.fold_rows(unit, set(unit.tables))
    return project


def _screens(source: Source, shared: NamedStyles, has_components: bool) -> list[Unit]:
    units: list[Unit] = []
    is_alone = len(source.screens) == 1
    kept = {*IMPORTED_NAMES, *(names.function_name(source.records[main]["name"]) for main in source.samples.trees)}
    for id, top in source.screens.items():
        title = source.records[id]["name"]
        name = names.component_name(title)
        if not is_alone:
            stem = names.function_name(title, "Screen") if any(map(str.isalnum, title)) else "Untitled"
            name = names.unused_file(f"{stem}Screen" if stem in kept else stem, {*kept, *(each.name for each in units)})
        elif name.lower() in _modules_beside_screen(source.target):
            name += "Screen"
        unit = Unit(name, read(top, source.records, shared, has_components=has_components), title)
        unit.route = names.unused(names.route_name(title), {each.route for each in units}, "-")
        unit.folder = "src" if is_alone else "src/screens"
        if source.target.framework == "html":
            unit.root.attrs.setdefault("lang", base_code(source.records))
        else:
            unit.root, unit.page = screens.as_one_root(unit.root)
            unit.page = added(_variables_in_mode(source.records, id, unit.page), unit.page)
        units.append(unit)
    return units


def _modules_beside_screen(target: Target) -> list[str]:
    """Return the modules in `src` that a disk which ignores case would take for a lone screen of that name."""
    if target.framework not in ("react", "solid"):
        return []
    return ["main", "cn"] if target.styling == "tailwind" else ["main"]


def _variables_in_mode(records: Records, id: str, page: Style) -> Style:
    """A screen picks its mode at its root, so the window around that is told the values which it reads."""
    used = variables.variables_behind(
        records, [name for _, value in page.declarations() for name in variables_in(value)]
    )
    defaults = declarations(records, used, {})
    return Style(
        [each for each in declarations(records, used, variables.modes_at(records, id)) if each not in defaults]
    )


def _variables_of(used: Iterable[Record], kind: str) -> set[str]:
    """Return the variables that hold one colour, or one length, in every mode."""
    found = set()
    for variable in (each for each in used if not is_style(each)):
        values = [as_css(variable, value) for value in group_of(variable, "values").values()]
        is_length = all(len(split(value)) == 1 and value[:1].isdigit() for value in values)
        if variable.get("type") == kind or (kind == "number" and is_length):
            found.add(variables.css_name(variable["name"]))
    return found


def read_mains(source: Source, shared: NamedStyles) -> dict[str, components.Main]:
    """Read the samples of each main, inner ones first."""
    found = {}
    for main in mains.inner_first(source.samples):
        trees = source.samples.trees[main]
        samples = [(condition, read(top, source.records, shared, has_components=True)) for condition, top in trees]
        found[main] = mains.describe(source.records, main, samples)
        if source.target.framework == "html":
            found[main].link = None
    return found


def add_components(
    project: Project, definitions: Mapping[str, components.Main], shared: NamedStyles, source: Source
) -> None:
    """Turn the instances in a project's screens into calls. A main that is exported alone is itself the screen."""
    first = project.screens[0]
    is_alone = len(project.screens) == 1
    own = first.root.main if is_alone and first.root.main == first.root.layer and first.root.main in definitions else ""
    if own:
        definitions[own].link = None
    elif is_alone and first.root.main in definitions and first.title == definitions[first.root.main].title:
        # An instance that is exported under its component's own name would call itself.
        first.root.main = ""
    taken = {*IMPORTED_NAMES, *(each.name for each in project.screens if not own)}
    settings = components.Settings(shared.css, is_ordered=project.target.styling == "css")
    made = components.extract([each.root for each in project.screens], definitions, taken, settings)
    for unit in made:
        unit.folder = "src/components"
        if project.target.framework == "vue" and not unit.link:
            unit.name = names.tag_in_vue(unit.name)
    if own and first.root.call:
        unit = first.root.call
        unit.name, unit.folder, unit.route = first.name, first.folder, first.route
        unit.root.style = added(unit.root.style, first.root.style)
        unit.root.attrs |= calls.props_of(first.root)[1]
        project.screens = [unit]
    project.components = _reachable(project.screens, made)
    for unit in project.units():
        tidying.tidy(unit)
    if project.target.framework == "react":
        fields.name_as_in_react(project)
    if lossy := [each.title for each in project.components if each.link and not all(p.title for p in each.props)]:
        source.warnings.append(OVERRIDES_NOT_PASSED(names=name_some(lossy)))
    for unit in project.units():
        calls.follow_links(unit)
    for unit in project.components:
        if unit.link:
            calls.rename_linked_props(unit)


def _reachable(tops: list[Unit], made: list[Unit]) -> list[Unit]:
    found = list(tops)
    for unit in found:
        found += [each for each in ([] if unit.link else unit.calls()) if each not in found]
    return [unit for unit in made if unit in found and unit not in tops]


def _write_styles(project: Project, source: Source, shared: NamedStyles) -> None:
    class_names = classes.ClassNames()
    for name in shared.css:
        class_names.reserve(name)
    units = project.units()
    if project.target.styling == "css":
        for unit in units:
            siblings.share_styles(unit.root, is_ordered=True)
            classes.write_classes(unit, class_names)
        return
    own = {variables.css_name(each["name"]) for each in source.variables}
    theme = Theme(own, own | {name for unit in units for name, _ in _declarations(unit) if name.startswith("--")})
    for unit in units:
        utilities.add_variables(unit, theme)
    theme.sizes_with_line_heights = sizes_with_line_heights(node for unit in units for node in unit.root.walk())
    name_groups(units)
    overridden = utilities.overridden_properties(units)
    scaled = {unit for unit in project.screens if _scales_rem(unit)}
    for unit in units:
        theme.uses_rem = unit not in scaled and not (unit.is_component and scaled)
        utilities.write_utilities(unit, theme, class_names, overridden)
    project.theme = theme.entries


def _declarations(unit: Unit) -> list[tuple[str, str]]:
    styled = (style for node in unit.root.walk() for style in (node.style, *(each for _, each in node.options)))
    return [each for style in (unit.page, *styled) for each in style.declarations()]


def _scales_rem(screen: Unit) -> bool:
    """Return whether a screen changes the size of `rem`, in which Tailwind's scales are written."""
    css = (screen.root.style if screen.root.tag == "html" else screen.page).declarations()
    return any(name in ("font", "font-size") and value not in ("16px", "100%", "1em") for name, value in css)
