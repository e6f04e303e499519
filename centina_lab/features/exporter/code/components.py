"""Defines each component once, from samples of its main, and turns its instances into calls.

The samples show the main in each combination of its options. What differs between them becomes a rule for an option.
What an instance has besides, such as other words in a layer that no prop is bound to, becomes a prop of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import NamedTuple

from centina_lab.features.exporter.code import fields, names
from centina_lab.features.exporter.code.differences import added, difference
from centina_lab.features.exporter.code.model import (
    CHILDREN,
    CLASS,
    PICTURE,
    Choose,
    Condition,
    Fallback,
    Link,
    Node,
    Prop,
    Ref,
    Spacing,
    Style,
    Unit,
    Value,
)
from centina_lab.features.exporter.code.reset import SharedStyles
from centina_lab.features.exporter.code.values import holds, props_used, rule_behind, unless_empty, worked_out

TEXT, SHOWN, SWAP, SLOT = " text", " shown", " swap", " slot"
"""What a prop can be bound to besides an attribute. No attribute has such a name."""


@dataclass
class Main:
    """What a component is made from."""

    title: str
    props: list[Prop]
    samples: list[tuple[Condition, Node]]
    """Its trees, each with the props that are not at their defaults in it. The first has none."""
    bindings: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    """For a layer of the first sample, what each of its attributes, and each of the four above, follows."""
    description: str = ""
    link: Link | None = None


class Settings(NamedTuple):
    """What the styling of a project means for its components."""

    shared: SharedStyles
    is_ordered: bool
    """Whether the later of two rules wins. Among utilities, the one for a breakpoint does."""


@dataclass(eq=False)
class _Use:
    """An instance or a sample, as far as it is known."""

    given: dict[str, Value]
    condition: Condition = ()
    style: Style = field(default_factory=Style)
    arguments: dict[str, Node] = field(default_factory=dict)
    read: set[str] = field(default_factory=set)
    """The props whose value has been read off its layers."""


_Seen = Sequence[tuple[_Use, Node]]
"""The same layer in several samples or instances."""


def extract(screens: Iterable[Node], mains: Mapping[str, Main], taken: set[str], settings: Settings) -> list[Unit]:
    """Turn the instances in screens into calls, and return the components. `mains` has inner ones first."""
    roots = [*screens, *(sample for main in mains.values() for _, sample in main.samples)]
    instances: dict[str, list[Node]] = {}
    for node in (each for root in roots for each in root.walk() if each.main):
        instances.setdefault(node.main, []).append(node)
    units = []
    for id, main in mains.items():
        stem = main.link.name if main.link and main.link.name != "default" else names.function_name(main.title)
        name = names.unused_file(f"Base{stem}" if stem in taken else stem, taken)
        taken.add(name)
        # Where a parser would not allow its tag, an instance has another, and stays plain markup.
        alike = [each for each in instances.get(id, []) if each.tag == main.samples[0][1].tag]
        units.append(_Definer(main, name, settings).define(alike))
    return units


class _Definer:
    """Makes one component."""

    def __init__(self, main: Main, name: str, settings: Settings) -> None:
        self.main = main
        self.settings = settings
        self.unit = Unit(name, Node(""), main.title, True, list(map(copy, main.props)), main.description, main.link)

    def define(self, instances: list[Node]) -> Unit:
        """Return the component, and turn the instances into calls of it."""
        unit = self.unit
        defaults = {prop.name: prop.default for prop in unit.props if prop.kind != "slot"}
        samples = [(_Use(defaults | dict(condition), condition), root) for condition, root in self.main.samples]
        uses = [(_Use(defaults | node.given), node) for node in instances]
        slots = {layer for layer, bound in self.main.bindings.items() if SLOT in bound}
        unit.control = "" if unit.link else fields.control_of([root for _, root in samples], slots)
        _share_position([root for _, root in samples], instances)
        unit.root = self._merged(samples, uses, is_root=True)
        self._leave_out_empty_attributes([use for use, _ in (*samples, *uses)])
        used = props_used(unit.root)
        unit.props = [prop for prop in unit.props if prop.name in used or prop.kind in ("choice", "switch")]
        for use, node in uses:
            self._make_call(node, use, defaults.keys() - {prop.name for prop in unit.props})
        return unit

    def _leave_out_empty_attributes(self, uses: list[_Use]) -> None:
        """As on the canvas, an empty text gives no attribute, unless that is `alt` or what a control holds."""
        texts = (prop.name for prop in self.unit.props if prop.kind == "text" and prop.title)
        empty = {Ref(name) for name in texts if not all(use.given.get(name) for use in uses)}
        for node in (each for each in self.unit.root.walk() if each.tag):
            state = fields.state_of(node)
            for name, value in node.attrs.items():
                if isinstance(value, Ref) and value in empty and name not in ("alt", PICTURE, state and state[0]):
                    node.attrs[name] = unless_empty(value.name)

    def _make_call(self, node: Node, use: _Use, unused: set[str]) -> None:
        """Every call gets every argument, so that the calls in the instances of an outer component line up."""
        props = self.unit.props
        passed = {prop.name: use.given.get(prop.name, prop.default) for prop in props if not prop.is_markup()}
        node.attrs = passed | {name: value for name, value in use.given.items() if name not in {*passed, *unused}}
        node.children = [
            use.arguments.get(prop.name) or Node("", argument=prop.name) for prop in props if prop.is_markup()
        ]
        node.tag, node.main, node.call = "", "", self.unit
        node.style, node.text_styles = use.style, []
        node.name = "" if node.name == self.main.title else node.name

    def _merged(self, samples: _Seen, uses: _Seen, *, is_root: bool = False) -> Node:
        """Return the node that stands for one layer in every sample and instance."""
        first = samples[0][1]
        node = Node(first.tag, name=first.name, call=first.call, argument=first.argument, layer=first.layer)
        node.spacing = reduce(Spacing.common, (each.spacing for _, each in (*samples, *uses)))
        bound = self.main.bindings.get(first.layer, {})
        label = "" if is_root else first.argument.removesuffix("Class") or names.label_of(first)
        if not is_root:
            node.shown = self._value(samples, uses, lambda each: each.shown, bound.get(SHOWN), f"show {label}")
            uses = [(use, each) for use, each in uses if each.shown]
        self._merge_attrs(node, samples, uses, label, is_root)
        self._merge_style(node, samples, uses, label, is_root)
        slot = bound.get(SLOT)
        if isinstance(slot, Ref):
            node.slot = slot.name
            _pass_content(slot.name, [(use, each) for use, each in uses if each.is_filled])
            uses = [(use, each) for use, each in uses if not each.is_filled]
        self._merge_content(node, samples, uses, label, bound.get(TEXT))
        return node

    def _merge_attrs(self, node: Node, samples: _Seen, uses: _Seen, label: str, is_root: bool) -> None:
        bound = self.main.bindings.get(node.layer, {})
        written = dict.fromkeys(name for _, each in (*samples, *uses) for name in each.attrs)
        for name in written | dict.fromkeys(name for name in bound if name[0] != " "):

            def read(each: Node, name: str = name) -> Value:
                return each.attrs.get(name)

            is_passed_on = is_root and not (name in bound or self.unit.prop(name) or self.unit.control)
            if is_passed_on and all(read(each) is not None or read(samples[0][1]) is None for _, each in uses):
                value = self._value(samples, [], read, None, "")
                for use, each in uses:
                    if read(each) not in (None, worked_out(value, use.given)):
                        use.given[name] = read(each)
            else:
                like = node.call.prop(name) if node.call else None
                stem = name if like and name.startswith(label) else f"{label} {name}"
                value = self._value(samples, uses, read, bound.get(name), stem, like)
            if value is not None:
                node.attrs[name] = value

    def _value(
        self,
        samples: _Seen,
        uses: _Seen,
        read: Callable[[Node], Value],
        bound: Value,
        stem: str,
        like: Prop | None = None,
    ) -> Value:
        """Return what one attribute or text is. It gets a prop of its own if an instance overrides it."""
        value = bound or rule_behind((use.condition, use.given, read(each)) for use, each in samples)
        prop = self.unit.prop(value.name) if isinstance(value, Ref) else None
        if prop and prop.kind == "text":
            # The layer has the prop's value as code needs it: translated, or as the address of an exported file.
            for use, each in (samples[0], *uses):
                if prop.name not in use.read:
                    use.given[prop.name] = read(each) or ""
                    use.read.add(prop.name)
            prop.default = samples[0][0].given[prop.name]
        odd = [(use, read(each)) for use, each in uses if not _is_same(read(each), worked_out(value, use.given))]
        if not odd:
            return value
        is_switch = any(isinstance(own, bool) for own in (value, *(own for _, own in odd)))
        prop = self._new_prop(
            replace(like, default=None) if like else Prop("", "switch" if is_switch else "text"), stem
        )
        if not is_switch and any(own is None for _, own in odd):
            odd, value = [(use, read(each)) for use, each in uses], None
        for use, own in odd:
            use.given[prop.name] = bool(own) if is_switch else own
        if isinstance(value, Ref | Choose):
            return Fallback(Ref(prop.name), value)
        prop.default = bool(value) if is_switch else value
        return Ref(prop.name)

    def _new_prop(self, like: Prop, stem: str) -> Prop:
        name = stem if stem == CHILDREN else names.variable_name(stem, "text" if like.kind == "text" else "content")
        if name != CHILDREN and self.unit.prop(name) and like.kind == "slot":
            name += "Content"
        prop = replace(like, name=names.unused(name, {each.name for each in self.unit.props}), attribute="", title="")
        self.unit.props.append(prop)
        return prop

    def _merge_style(self, node: Node, samples: _Seen, uses: _Seen, label: str, is_root: bool) -> None:
        first = samples[0][1]
        always = [name for name in first.text_styles if all(name in each.text_styles for _, each in samples)]

        def others(each: Node) -> str:
            return " ".join(name for name in each.text_styles if name not in always)

        named = rule_behind((use.condition, use.given, others(each)) for use, each in samples)
        is_shared = all(
            set(always) <= set(each.text_styles) and others(each) == worked_out(named, use.given) for use, each in uses
        )
        if is_shared:
            node.text_styles = always
            node.classes += [named] if named else []

        def style_of(each: Node) -> Style:
            shared = [] if is_shared else [part for name in each.text_styles for part in self.settings.shared[name]]
            return added(Style(shared), each.style)

        def missing(use: _Use, each: Node) -> Style:
            options = (style for condition, style in node.options if holds(condition, use.given))
            known = reduce(added, options, node.style)
            return difference(known, style_of(each), node.tag, is_ordered=self.settings.is_ordered)

        node.style = style_of(first)
        for use, each in samples[1:]:
            if style := missing(use, each):
                node.options.append((use.condition, style))
        odd = [(use, style) for use, each in uses if (style := missing(use, each))]
        if is_root:
            node.classes.append(Ref(CLASS))
            for use, style in odd:
                use.style = style
        elif odd:
            prop = self._new_prop(Prop("", "class"), f"{label} class")
            node.classes.append(Ref(prop.name))
            for use, style in odd:
                use.arguments[prop.name] = Node("", style=style, argument=prop.name)

    def _merge_content(self, node: Node, samples: _Seen, uses: _Seen, label: str, bound: Value) -> None:
        if bound or all(_is_words(each) and each.children for _, each in samples):
            odd = [(use, each) for use, each in uses if not _is_words(each)]
            if not label and not bound and not node.slot:
                odd = [(use, each) for use, each in uses if odd or each.children != samples[0][1].children]
            alike = _without(uses, odd)
            value = self._value(samples, alike, Node.text, bound, label or "label")
            inner = Node("", spacing=node.spacing) if odd or node.slot else node
            inner.set_words(value)
            if inner is not node:
                node.children = inner.children or [inner]
        else:
            outlines = {_outline(each) for _, each in samples}
            odd = [(use, each) for use, each in uses if _outline(each) not in outlines]
            alike = _without(uses, odd)
            node.children = self._alternatives(samples, alike, _outline, partial(self._children, label=label))
        if odd:
            node.slot = node.slot or self._new_prop(Prop("", "slot"), label or CHILDREN).name
            _pass_content(node.slot, odd)

    def _children(self, samples: _Seen, uses: _Seen, label: str) -> list[Node | str]:
        """Merge the children of nodes that have the same outline."""
        children: list[Node | str] = []
        for index, child in enumerate(samples[0][1].children):
            in_samples, in_uses = ([(use, _part(each, index)) for use, each in seen] for seen in (samples, uses))
            if isinstance(child, Node):
                children += self._swappable(in_samples, in_uses) if child.call else [self._merged(in_samples, in_uses)]
                continue
            value = self._value(in_samples, in_uses, Node.text, None, label or "label")
            children.append(value if isinstance(value, str) else Node("", content=value))
        return children

    def _swappable(self, samples: _Seen, uses: _Seen) -> list[Node | str]:
        """Merge a nested instance. One that can be swapped for another is the fallback of a slot."""
        first = samples[0][1]
        bound = self.main.bindings.get(first.layer, {})
        known = {each.call for _, each in samples}
        odd = [(use, each) for use, each in uses if each.call not in known]
        alike = _without(uses, odd)
        swap = bound.get(SWAP)
        if not odd and not swap:
            return self._alternatives(samples, alike, lambda each: each.call, lambda *seen: [self._merged(*seen)])
        slot = swap.name if isinstance(swap, Ref) else self._new_prop(Prop("", "slot"), names.label_of(first)).name
        holder = Node("", slot=slot, spacing=first.spacing._replace(trims=True, spaceless=True))
        stem = f"show {names.label_of(first)}"
        holder.shown = self._value(samples, uses, lambda each: each.shown, bound.get(SHOWN), stem)
        shown = [(use, each) for use, each in alike if each.shown]
        holder.children = self._alternatives(
            [(use, replace(each, shown=True)) for use, each in samples],
            shown,
            lambda each: each.call,
            lambda *seen: [replace(self._merged(*seen), shown=True)],
        )
        for use, each in odd:
            if each.shown:
                use.arguments[slot] = Node("", children=[each], argument=slot, spacing=holder.spacing)
        return [holder]

    def _alternatives(
        self,
        samples: _Seen,
        uses: _Seen,
        kind_of: Callable[[Node], object],
        merge: Callable[[_Seen, _Seen], list[Node | str]],
    ) -> list[Node | str]:
        """Merge each kind of content that the options give, and show it under the condition for it."""
        kinds = list(dict.fromkeys(kind_of(each) for _, each in samples))
        if len(kinds) == 1:
            return merge(samples, uses)
        content: list[Node | str] = []
        for kind in kinds:
            own_samples, own_uses = ([each for each in seen if kind_of(each[1]) == kind] for seen in (samples, uses))
            stem = f"show {names.label_of(own_samples[0][1])}"
            shown = self._value(samples, uses, lambda each, kind=kind: kind_of(each) == kind, None, stem)  # type: ignore[misc]
            content.append(Node("", children=merge(own_samples, own_uses), shown=shown))
        return content


def _share_position(samples: list[Node], instances: list[Node]) -> None:
    """A main has no position, so each instance is `relative` to hold what is placed in it. Code says that once."""
    positions = {dict(each.style.css).get("position", "static") for each in instances}
    if "relative" in positions and "static" not in positions:
        for root in (each for each in samples if "position" not in dict(each.style.css)):
            root.style = added(root.style, Style([("position", "relative")]))


def _pass_content(slot: str, uses: _Seen) -> None:
    for use, node in uses:
        # Content of nothing must still take the place of the fallback.
        use.arguments[slot] = Node("", children=node.children or [""], argument=slot, spacing=node.spacing)


def _without(uses: _Seen, some: _Seen) -> _Seen:
    gone = {use for use, _ in some}
    return [each for each in uses if each[0] not in gone]


def _is_same(first: Value, second: Value) -> bool:
    """An attribute or a prop that is off or empty is as good as none, and markup spells a switch as a word."""
    return first == second or not (first or second) or (isinstance(second, bool) and first == str(second).lower())


def _is_words(node: Node) -> bool:
    return all(isinstance(each, str) for each in node.children)


def _outline(node: Node) -> tuple[object, ...]:
    return tuple(None if isinstance(each, str) else (each.tag, each.call is None) for each in node.children)


def _part(node: Node, index: int) -> Node:
    child = node.children[index]
    return Node("", children=[child]) if isinstance(child, str) else child
