"""Some components with props and slots, and ways to look at their instances."""

CARD = {
    "name": "Stat card",
    "props": {"tone": ["plain", "alert"], "title": "Title", "badge": False},
    "html": "<style>article{padding:16px;width:200px} [data-tone=alert] h2{color:red}</style>"
    "<article><h2 data-prop='title'></h2><b data-if='badge' layer-name='Badge'>New</b>"
    "<slot>Nothing yet</slot><footer><slot name='footer'></slot></footer></article>",
}
BUTTON = {
    "name": "Button",
    "props": {"size": ["m", "s"], "label": "Save", "disabled": False},
    "html": "<style>button{padding:8px} [data-size=s]{padding:2px} :disabled{opacity:.5}</style>"
    "<button data-prop='label' data-prop-disabled='disabled'></button>",
}
DIALOG = {
    "name": "Dialog",
    "props": {"heading": "Sure?", "action": "OK", "danger": False},
    "html": "<style>[data-danger] x-button{color:red}</style>"
    "<section><x-stat-card layer-name='Card' data-prop-title='heading'><slot>Ask something</slot>"
    "<x-button slot='footer' layer-name='Action' size='s' data-prop-label='action'/></x-stat-card></section>",
}


def define(design, *components):
    """Define components, and give the id of the last."""
    return [design.call("define_component", **each)["ids"][0] for each in components][-1]


def place(design, html, **args):
    """Write markup with one top node, and give its id."""
    [id] = design.call("write_html", html=html, **args)["ids"]
    return id


def shown(design, id):
    """The ids of a node and of all that is visible inside it."""
    document = design.stored.document
    return [
        each for each in document.subtree(id) if all("visible" not in document[up] for up in document.lineage(each))
    ]


def words(design, id):
    """The visible texts in a node, in order."""
    document = design.stored.document
    return [document[each]["text"] for each in shown(design, id) if "text" in document[each]]


def layer(design, id, name):
    """The first node with this name inside another."""
    document = design.stored.document
    return next(each for each in document.subtree(id) if document[each]["name"] == name)
