"""Puts a project's files together, for any framework."""

from __future__ import annotations

from centina_lab.core.markup.css_text import with_urls
from centina_lab.features.exporter import styles
from centina_lab.features.exporter.code import css
from centina_lab.features.exporter.code.model import Project, Unit
from centina_lab.features.exporter.code.writers import app, functions, pages, vue
from centina_lab.features.exporter.code.writers.javascript import entry, imports, key, literal, module, relative
from centina_lab.features.exporter.code.writers.layout import Doc, listed, printed
from centina_lab.features.exporter.code.writers.scaffold import scaffold, script_suffix

_TAILWIND = '@import "tailwindcss";\n'
_LAYERS = "@layer theme, base, components, utilities;\n"
_MERGED_NAMESPACES = ("font-weight", "leading", "radius", "shadow", "spacing", "text", "tracking")
"""The namespaces whose keys tailwind-merge must be told, or it would take them for colours or not know them."""


def source_files(project: Project) -> dict[str, str]:
    """Return the text of each file by its path, with index.html first."""
    return _site(project) if project.target.framework == "html" else _app(project)


def _site(project: Project) -> dict[str, str]:
    names = pages.file_names([each.route for each in project.screens])
    files = {names[each.route]: pages.page(each, project) for each in project.screens}
    rules = [*project.tokens, *(rule for unit in project.units() for rule in unit.rules)]
    if project.target.styling == "css":
        return {**files, "styles.css": css.sheet(rules)}
    tools = scaffold(project, list(files) if len(files) > 1 else None)
    return {**files, "styles.css": css.sheet([_TAILWIND, *_theme(project), *rules]), **tools}


def _app(project: Project) -> dict[str, str]:
    target = project.target
    files = app.app_files(project) | scaffold(project)
    # Some disks would take tokens.css and Tokens.css for one file.
    tokens = "variables.css" if project.screens[0].name == "Tokens" else "tokens.css"
    shared = [f"src/{tokens}"] if project.tokens else []
    if project.tokens:
        files[f"src/{tokens}"] = css.sheet(project.tokens)
    mount = styles.rule(f"#{app.mount_id(project)}", [("display", "contents")])
    if target.styling == "css":
        files["src/index.css"] = css.sheet([styles.rule("body", [("margin", "0")]), mount])
    else:
        head = _TAILWIND + f'@import "./{tokens}";\n' * bool(shared)
        files["src/index.css"] = css.sheet([head, *_theme(project), mount])
        shared = []
    for unit in reversed(project.units()):
        files |= _unit_files(unit, project, shared if unit in project.screens else [])
    if any("import { cn }" in text for text in files.values()):
        files[f"src/cn{script_suffix(target)}"] = _class_merger(project)
    if target.typescript and target.framework != "vue" and (declared := functions.untyped_elements(project)):
        files["src/elements.d.ts"] = module(["export {};"], declared)
    return files


def _unit_files(unit: Unit, project: Project, shared: list[str]) -> dict[str, str]:
    def from_unit(address: str) -> str:
        return relative(f"src/{address}", unit.folder) if address in project.assets else address

    unit.rules = [with_urls(rule, from_unit) for rule in unit.rules]
    if any(rule.startswith("@layer") for rule in unit.rules):
        # A bundler may put this sheet first, and the first mention of a layer fixes its rank.
        unit.rules.insert(0, _LAYERS)
    path = f"{unit.folder}/{unit.name}"
    if project.target.framework == "vue":
        return {f"{path}.vue": vue.unit_file(unit, project, shared)}
    always_has_sheet = project.screens == [unit] and project.target.styling == "css"
    sheets = {f"{path}.css": css.sheet(unit.rules)} if unit.rules or always_has_sheet else {}
    return {path + app.markup_suffix(project): functions.unit_module(unit, project, [*shared, *sheets]), **sheets}


def _theme(project: Project) -> list[str]:
    """Write the theme. Its entries only point at the design's variables, so the utilities follow the modes."""
    entries = sorted(project.theme.items())
    own = [each for each in entries if each[1] != "initial"]
    sizes = [each for each in entries if each[1] == "initial"]
    note = "/* In the design, a font size brings no line height along. */\n"
    return [
        "/* The utilities read the design's tokens, and so follow its modes. */\n" * ("var(" in repr(own))
        + styles.rule("@theme inline reference", own)
        if own
        else "",
        note + styles.rule("@theme", sizes) if sizes else "",
    ]


def _class_merger(project: Project) -> str:
    """Write `cn`, with which a class that is passed to a component replaces the component's own."""
    names = [name for name, value in sorted(project.theme.items()) if value != "initial"]
    scales: list[Doc] = []
    for namespace in _MERGED_NAMESPACES:
        if keys := [name.removeprefix(f"--{namespace}-") for name in names if name.startswith(f"--{namespace}-")]:
            scales.append(entry(key(namespace), listed("[", [literal(each) for each in keys], "]")))
    settings: list[Doc] = ['override: { conflictingClassGroups: { "font-size": [] } }']
    if scales:
        settings.append(["extend: ", listed("{", [["theme: ", listed("{", scales, "}", broken=True)]], "}")])
    merger = printed(["export const cn = extendTailwindMerge(", listed("{", settings, "}", broken=True), ");"])
    note = "/** Joins classes. Of two that set the same property, the later one stays. */\n"
    return module([imports(["extendTailwindMerge"], "tailwind-merge")], note + merger)
