"""Makes the names in code from the names that people gave: of files, functions, props, classes and routes."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import chain, count

from centina_lab.features.exporter.code.model import Node
from centina_lab.features.exporter.styles import slug


def words(text: str) -> frozenset[str]:
    """Return the words of a text, for a long list of names."""
    return frozenset(text.split())


_RESERVED_COMPONENTS = words("React Object Fragment For Show Switch Match Index")
"""A screen with one of these names would hide what the compiled code relies on."""
RESERVED_VARIABLES = words(
    """arguments await break case catch class const continue debugger default delete do else enum eval export extends
    false finally for function if implements import in instanceof interface let new null package private protected
    public return static super switch this throw true try typeof undefined var void while with yield
    children className cn css index is key local merged mergeProps props ref rest slot splitProps style"""
)
"""The words of JavaScript, the props that frameworks keep for themselves, and the variables of the written code."""
_ROLES = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "title"),
    **dict.fromkeys(("ul", "ol", "dl", "menu"), "list"),
    "html": "page",
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em"), "emphasis"),
    "p": "text",
    "a": "link",
    "img": "image",
    "svg": "icon",
    "li": "item",
    "hr": "divider",
    "tr": "row",
    "td": "cell",
    "th": "heading",
    "thead": "head",
    "tbody": "rows",
    "tfoot": "foot",
    "dt": "term",
    "dd": "detail",
    "figcaption": "caption",
    "blockquote": "quote",
    "pre": "code-block",
    "small": "note",
    "g": "group",
}
_NAMES_OF_WORDS = {
    r"[-+−]?[$€£¥]\s?[\d.,]+\s?[kKmMbB]?": "amount",
    r"[-+−↑↓▲▼]?\s?[\d.,]+\s?%": "percent",
    r"\S+@\S+\.\w+": "email",
    r"\d{4}-\d\d-\d\d|(\d\d? )?(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.?( \d\d?,?)?( \d{4})?": "date",
    r"\d\d?:\d\d.{0,6}": "time",
    r"[-+−]?[\d.,]+\s?\w{0,2}": "value",
}


def unused(stem: str, taken: Container[str], joint: str = "") -> str:
    """Return a name, with a number after it if it is taken."""
    return next(name for name in chain([stem], (f"{stem}{joint}{number}" for number in count(2))) if name not in taken)


def unused_file(stem: str, taken: Iterable[str]) -> str:
    """Return a name for a file. Some disks take `NavBar` and `Navbar` for one."""
    return stem + unused(stem.lower(), {each.lower() for each in taken}).removeprefix(stem.lower())


def pascal_case(name: str) -> str:
    """Return a name as capitalised words. It is empty if the name has no ASCII letters or digits."""
    return slug(name, 40).title().replace("-", "")


def _in_own_script(name: str) -> str:
    """Return a name as capitalised words, if it has letters that ASCII cannot spell. JavaScript allows those."""
    if all(slug(each) for each in name if each.isalpha()):
        return ""
    kept = (each if _is_part_of_word(each) else " " for each in unicodedata.normalize("NFKC", name))
    found = [word for word in "".join(kept).split() if word[0].isalnum()]
    return "".join(word[0].upper() + word[1:] for word in found)[:40]


def _is_part_of_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" and f"a{character}".isidentifier()


def component_name(layer_name: str) -> str:
    """Return the name of the function for a layer that is exported alone. It is ASCII."""
    name = pascal_case(layer_name)
    is_usable = name[:1].isalpha() and name not in _RESERVED_COMPONENTS
    return name if is_usable else f"Component{name}"


def function_name(layer_name: str, prefix: str = "Component") -> str:
    """Return the name of a component's or a screen's function. Frameworks need it to start with an ASCII capital."""
    name = _in_own_script(layer_name) or pascal_case(layer_name)
    return name if re.match("[A-Z]", name) else prefix + name


def tag_in_vue(function: str) -> str:
    """Return a component's name with no capitals beyond ASCII, since Vue's linter finds no end tag for those."""
    return "".join(each if each.isascii() or not each.isupper() else f"_{each.lower()}" for each in function)


def class_name(function: str) -> str:
    """Return the name of a function as that of a class."""
    return slug(function) if function.isascii() else re.sub(r"_|(?<=[a-z])(?=[^a-z_])", "-", function).lower()


def prop_name(name: str, otherwise: str) -> str:
    """Return the name in code of a prop or a slot, in whatever script it is written."""
    own = _in_own_script(name)
    return own[0].lower() + own[1:] if own.isidentifier() else variable_name(name, otherwise)


def variable_name(name: str, otherwise: str = "value") -> str:
    """Return a name in camelCase that JavaScript allows for a variable. `otherwise` mends one that it does not."""
    first, *rest = slug(name, 48).split("-")
    written = first + "".join(word.capitalize() for word in rest)
    if not written[:1].isalpha():
        return otherwise + written
    return written + otherwise.capitalize() if written in RESERVED_VARIABLES else written


def route_name(layer_name: str) -> str:
    """Return a layer's name in lower case with hyphens, in whatever script it is written."""
    return re.sub(r"[\W_]+", "-", layer_name.lower()).strip("-") or "screen"


def plural(name: str) -> str:
    """Return an English noun's plural."""
    if re.search(r"[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return f"{name}es" if re.search(r"(s|x|ch|sh)$", name) else f"{name}s"


def first_words(node: Node) -> str:
    """Return the first words that a node shows or is given."""
    for each in node.walk():
        given = [each.attrs.get(prop.name) for prop in each.call.props if prop.kind == "text"] if each.call else []
        for text in (*each.children, *given):
            if isinstance(text, str) and text.strip():
                return text
    return ""


def kind_of(texts: list[str]) -> str:
    """Return a word for what some texts all are, such as `amount` or `date`, or nothing."""
    return next((name for form, name in _NAMES_OF_WORDS.items() if all(re.fullmatch(form, each) for each in texts)), "")


def layer_label(node: Node) -> str:
    """Return the name that someone gave a node, in words that can start a name in code, or nothing."""
    label = slug(node.name)
    return label if label[:1].isalpha() else ""


def role_of(node: Node) -> str:
    """Return a word for what a node is, judging by its tag, its layout and its content."""
    if node.call:
        return slug(node.call.name)
    if node.tag not in ("div", "span", ""):
        return _ROLES.get(node.tag) or slug(node.tag)
    if node.content is not None or any(isinstance(each, str) and each.strip() for each in node.children):
        return "text" if node.tag == "div" else "label"
    css = dict(node.style.css)
    if not node.children and not node.slot:
        return "dot" if "50%" in (css.get("border-radius"), css.get("border-top-left-radius")) else "shape"
    if "grid" in css.get("display", ""):
        return "grid"
    if "flex" in css.get("display", ""):
        return "stack" if css.get("flex-direction", "").startswith("column") else "row"
    return "content" if node.slot else "group"


def label_of(node: Node) -> str:
    """Return a node's name, or else its role."""
    return layer_label(node) or role_of(node)
