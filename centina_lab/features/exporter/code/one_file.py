"""Writes a node as one React or Solid file. Its own elements have inline styles, and its components have classes."""

from __future__ import annotations

from centina_lab.features.exporter import styles
from centina_lab.features.exporter.code import classes, loops, names
from centina_lab.features.exporter.code.describing import Source, add_components, read_mains
from centina_lab.features.exporter.code.model import Project, Unit
from centina_lab.features.exporter.code.reading import NamedStyles, read
from centina_lab.features.exporter.code.writers.functions import single_module


def one_file(source: Source, name: str, rules: list[str]) -> str:
    """Write the one screen of a source as the function `name`. `rules` start its style sheet."""
    [top] = source.screens.values()
    shared = NamedStyles([])
    # Its classes must not collide with those of another export in the same page.
    looks = [(each.css, each.variants) for tree in (top, *source.samples.tops()) for each in tree.walk()]
    class_names = classes.ClassNames(f"-{styles.fingerprint(looks)}")
    screen = Unit(name, read(top, source.records, shared, has_components=True))
    project = Project(source.target, name, [screen], [])
    add_components(project, read_mains(source, shared), shared, source)
    taken: set[str] = set()
    for unit in project.units():
        classes.write_classes(unit, class_names, only_calls=not unit.is_component)
        _take_variants(unit)
        loops.fold_rows(unit, taken)
    return single_module(project, styles.joined([*rules, *(rule for unit in project.units() for rule in unit.rules)]))


def _take_variants(unit: Unit) -> None:
    known: dict[str, str] = {}
    for node in unit.root.walk():
        if node.style.variants:
            key = repr(node.style.variants)
            if key not in known:
                known[key], rules = styles.variant_class(names.label_of(node), node.style.variants)
                unit.rules += rules
            node.classes.append(known[key])
            node.style.variants = []
