"""The description of a project. It holds screens, components and their props, and nothing of any one framework."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.mixed_content import MixedContent
from centina_lab.core.markup.sheet import Variants

Framework = Literal["html", "react", "solid", "vue"]
Styling = Literal["css", "tailwind"]

CHILDREN = "children"
"""The name of the slot that has no name of its own."""
CLASS = "class"
"""The name of the prop that adds classes to a component's root."""
STYLE = "style"
"""The name of the prop that gives a form field's root an inline style."""

PICTURE = "background-image"
"""Among a node's attributes, the address of a background picture that a prop gives."""

Condition = tuple[tuple[str, str | bool], ...]
"""Props, each with the value that it must have."""


class Target(NamedTuple):
    """What sort of code to write."""

    framework: Framework = "html"
    styling: Styling = "css"
    typescript: bool = False


@dataclass(frozen=True)
class Ref:
    """A prop of the component, or with `row` a field of the row that a loop is at."""

    name: str
    row: str = ""


@dataclass(frozen=True)
class Choose:
    """The value of the first case whose condition holds, or else `default`."""

    cases: tuple[tuple[Condition, Value], ...]
    default: Value


@dataclass(frozen=True)
class Fallback:
    """A prop, or `default` where it is not given."""

    ref: Ref
    default: Value


@dataclass(frozen=True)
class Lookup:
    """The classes for the option that a choice has. `table` names the constant that holds them."""

    table: str
    prop: str


Value = str | bool | None | Ref | Choose | Fallback | Lookup
"""What an attribute, a prop or a text is. `None` is one that is left out."""


@dataclass
class Style:
    """Declarations, and those for states and conditions."""

    css: list[Declaration] = field(default_factory=list)
    variants: Variants = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.css or self.variants)

    def blocks(self) -> Variants:
        """Return all of it in cascade order, with the plain declarations as a variant that always holds."""
        return [("", "", self.css), *self.variants]

    def declarations(self) -> list[Declaration]:
        """Return every declaration."""
        return [each for _, _, css in self.blocks() for each in css]


class Spacing(NamedTuple):
    """Where white space in and around a node cannot show, so that a writer may break a line there."""

    block: bool = False
    """Beside it."""
    unplaced: bool = False
    """It takes no room in the line that it is in."""
    trims: bool = False
    """At the start and the end of its content."""
    spaceless: bool = False
    """Between its children."""
    collapses: bool = True
    """Any run of white space in it shows as one space."""

    def common(self, other: Spacing) -> Spacing:
        """Return what holds for both."""
        return Spacing(*(mine and theirs for mine, theirs in zip(self, other, strict=True)))


@dataclass
class Loop:
    """Repeats a node for each row of a constant."""

    data: str
    row: str
    rows: list[dict[str, Value]]
    key: str
    """The field that tells the rows apart. It is empty if none does."""


@dataclass(eq=False)
class Node(MixedContent):
    """An element, the use of a component, or with neither a `tag` nor a `call` only its content."""

    tag: str
    attrs: dict[str, Value] = field(default_factory=dict)
    """Its attributes, or the props of a call."""
    style: Style = field(default_factory=Style)
    children: list[Node | str] = field(default_factory=list)
    name: str = ""
    """The layer's name, if that says more than its tag and its words do."""
    layer: str = ""
    """The id of the layer that it stands for."""
    spacing: Spacing = field(default_factory=Spacing)
    options: list[tuple[Condition, Style]] = field(default_factory=list)
    """What the options of the component that it is in add to its style."""
    classes: list[Value] = field(default_factory=list)
    text_styles: list[str] = field(default_factory=list)
    """The classes of the shared styles that it has."""
    content: Value = None
    """Words that are worked out, in place of `children`."""
    slot: str = ""
    """The prop that gives its content. `children` are then the fallback."""
    shown: Value = True
    loop: Loop | None = None
    main: str = ""
    """The main that it is an instance of, until it has become a call."""
    given: dict[str, Value] = field(default_factory=dict)
    """The props of that instance."""
    is_filled: bool = False
    """It is a slot of an instance, and holds that instance's own content."""
    call: Unit | None = None
    """The component that stands in its place. Its children are then arguments."""
    argument: str = ""
    """In a call, the prop that it gives: a slot with its children, or classes with its style."""

    def set_words(self, words: Value) -> None:
        """Make its content some words, which are written out or worked out."""
        self.children = [words] if isinstance(words, str) else []
        self.content = None if isinstance(words, str) else words

    def is_bare(self) -> bool:
        """Return whether it has no element of its own."""
        return not self.tag and self.call is None


@dataclass
class Prop:
    """A prop of a component."""

    name: str
    kind: Literal["choice", "switch", "text", "slot", "class"]
    default: Value = None
    options: tuple[str, ...] = ()
    attribute: str = ""
    """The attribute that carries a choice or a switch in markup."""
    title: str = ""
    """Its name in the design. A prop that stands for an override has none."""

    def is_markup(self) -> bool:
        """Return whether a call gives it as a node among its children, and not as a value."""
        return self.kind in ("slot", "class")


class Link(NamedTuple):
    """The team's own component, which code imports in place of a generated one."""

    source: str
    name: str
    """Its name there, or `default`."""
    props: dict[str, str]
    """Its names for our props. A prop whose name is empty is not passed."""
    options: dict[str, dict[str, str]]
    """For each of our choices, its names for the options."""


class State(NamedTuple):
    """What a user enters in a React component whose look follows it."""

    attribute: str
    prop: str
    """The prop with which a caller controls it."""
    first: str
    """The prop that gives its first value otherwise. A radio has none, since it is not told when it goes off."""


@dataclass(eq=False)
class Unit:
    """A screen or a component: one function, and one file."""

    name: str
    root: Node
    title: str = ""
    """The name of its layer."""
    is_component: bool = False
    props: list[Prop] = field(default_factory=list)
    description: str = ""
    link: Link | None = None
    folder: str = "src"
    route: str = ""
    page: Style = field(default_factory=Style)
    """What a screen asks of the window, such as the colour behind it."""
    rules: list[str] = field(default_factory=list)
    """Its own style sheet."""
    tables: dict[str, dict[str, str]] = field(default_factory=dict)
    """The constants of its `Lookup`s."""
    control: str = ""
    """In a form field, the tag of the control that it wraps."""
    state: State | None = None

    def takes_rest(self, node: Node) -> bool:
        """Return whether a node gets the props that the component does not name: its control, or else its root."""
        return node.tag == self.control if self.control else self.is_component and node is self.root

    def prop(self, name: str) -> Prop | None:
        """Return its prop of that name."""
        return next((each for each in self.props if each.name == name), None)

    def calls(self) -> list[Unit]:
        """Return the components that it uses, by name."""
        return sorted({each.call for each in self.root.walk() if each.call}, key=lambda unit: unit.name)


@dataclass
class Project:
    """Everything that a writer prints."""

    target: Target
    title: str
    screens: list[Unit]
    components: list[Unit]
    """Inner ones come first."""
    tokens: list[str] = field(default_factory=list)
    """The rules of the token sheet: variables, shared styles, fonts and keyframes."""
    theme: dict[str, str] = field(default_factory=dict)
    """The variables of Tailwind's theme."""
    assets: frozenset[str] = frozenset()
    """The addresses of the files that it holds."""
    root_attrs: dict[str, str] = field(default_factory=dict)
    """The attributes of the `html` element."""

    def units(self) -> list[Unit]:
        """Return the units that are written, each after those that it uses."""
        return [*(each for each in self.components if not each.link), *self.screens]
