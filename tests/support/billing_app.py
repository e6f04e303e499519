"""A small product of three screens, made of components with every sort of prop, to export as code."""

import base64

from photos import encoded, quartered

AWKWARD = '{{ 1 + 1 }} {x} <b> &amp; `a` ${b} \\n </script></style> // "it\'s" */'
VARIABLES = {
    "color/canvas": {"values": {"Light": "#f6f7f9", "Dark": "#0f1420"}},
    "color/surface": {"values": {"Light": "#ffffff", "Dark": "#1a2233"}},
    "color/ink": {"values": {"Light": "#161b26", "Dark": "#eef1f6"}},
    "color/muted": {"values": {"Light": "#5b6478", "Dark": "#a3adc2"}},
    "color/line": {"values": {"Light": "#dfe3ea", "Dark": "#313c54"}},
    "color/brand": {"values": {"Light": "#2f54eb", "Dark": "#8aa4ff"}},
    "color/danger": {"values": {"Light": "#c01f3a", "Dark": "#ff8ea1"}},
    "space/gutter": 20,
    "radius/card": 10,
}
TEXT_STYLES = {"Heading/Page": {"fontFamily": "Inter", "fontSize": 28, "fontWeight": 700, "lineHeight": 1.2}}
EFFECT_STYLES = {"Raised": "box-shadow: 0 1px 3px #0002"}
_ICON = """<svg width="16" height="16" viewBox="0 0 16 16" fill="none" stroke="currentColor" stroke-width="2"
  aria-hidden="true"><path d="%s"/></svg>"""
COMPONENTS = {
    "Plus icon": ({}, _ICON % "M8 2v12M2 8h12"),
    "Check icon": ({}, _ICON % "M2 8l4 4 8-8"),
    "Button": (
        {"tone": ["primary", "quiet", "danger"], "size": ["medium", "small"], "label": "Save", "withIcon": False}
        | {"icon": "Plus icon"},
        """<style>
        button { display: inline-flex; align-items: center; gap: 8px; padding: 10px 16px; border: 1px solid transparent;
          border-radius: 8px; background: var(--color-brand); color: var(--color-surface); font: 600 14px/20px Inter }
        button:hover { opacity: .9 }
        button:focus-visible { outline: 2px solid var(--color-brand); outline-offset: 2px }
        [data-tone=quiet] { background: none; border-color: var(--color-line); color: var(--color-ink) }
        [data-tone=danger] { background: var(--color-danger) }
        [data-size=small] { padding: 4px 10px; font-size: 12px }
        [data-tone=quiet][data-size=small] { border-color: transparent }
        </style><button type="button"><x-plus-icon data-prop="icon" data-if="withIcon"></x-plus-icon>
        <span data-prop="label"></span></button>""",
    ),
    "Badge": (
        {"status": ["paid", "overdue"], "label": "Paid"},
        """<style>span { padding: 2px 8px; border-radius: 999px; font-size: 12px; border: 1px solid }
        [data-status=overdue] { color: var(--color-danger) }</style><span data-prop="label"></span>""",
    ),
    "Card": (
        {"title": "Title", "tone": ["plain", "alert"]},
        """<style>section { display: flex; flex-direction: column; gap: 12px; padding: var(--space-gutter);
          border-radius: var(--radius-card); background: var(--color-surface); effect-style: Raised }
        h2 { margin: 0; font-size: 16px } [data-tone=alert] h2 { color: var(--color-danger) }
        footer { display: flex; gap: 8px }
        @media (max-width: 639px) { section { padding: 12px } }</style>
        <section><h2 data-prop="title"></h2><slot>Nothing yet</slot>
        <footer layer-name="Actions"><slot name="actions"></slot></footer></section>""",
    ),
    "Stat": (
        {"label": "Label", "value": "0", "trend": ["up", "down"], "note": ""},
        """<style>div { padding: 16px; border: 1px solid var(--color-line); border-radius: var(--radius-card) }
        p { margin: 0; color: var(--color-muted) } strong { display: block; font-size: 24px }
        [data-trend=down] strong { color: var(--color-danger) }</style>
        <div><p data-prop="label"></p><strong data-prop="value"></strong><small data-if="note" data-prop="note"></small>
        </div>""",
    ),
    "Field": (
        {"label": "Name", "value": "", "invalid": False},
        """<style>label { display: grid; gap: 4px } [data-invalid] input { border-color: var(--color-danger) }
        input { padding: 8px; border: 1px solid var(--color-line); font: inherit; color: inherit; background: none }
        </style><label><span data-prop="label"></span>
        <input data-prop="value" data-prop-aria-invalid="invalid"></label>""",
    ),
    "Person": (
        {"name": "Ada", "photo": "%(photo)s", "action": "Remove"},
        """<style>div { display: flex; align-items: center; gap: 12px } b { flex: 1 }
        img { width: 32px; height: 32px; border-radius: 50%; object-fit: cover }</style>
        <div><img data-prop="photo" alt=""><b data-prop="name"></b>
        <x-button tone="quiet" size="small" data-prop-label="action"></x-button></div>""",
    ),
}
_SHELL = """<style>
.app { display: flex; min-height: 800px; background: var(--color-canvas); color: var(--color-ink);
  font: 14px/1.5 Inter }
nav { display: flex; flex-direction: column; gap: 4px; width: 200px; padding: 16px;
  border-right: 1px solid var(--color-line) }
nav a { padding: 8px; color: inherit; text-decoration: none } nav a:hover { color: var(--color-brand) }
main { display: flex; flex: 1; flex-direction: column; gap: var(--space-gutter); min-width: 0; padding: 32px }
h1 { margin: 0; text-style: Heading/Page }
.stats { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 16px }
table { width: 100%%; border-collapse: collapse } th { text-align: left }
td { padding: 8px 0; border-top: 1px solid var(--color-line) }
@keyframes pulse { 50%% { opacity: .4 } }
@media (max-width: 767px) { .app { flex-direction: column } nav { flex-direction: row; width: auto }
  main { padding: 16px } .stats { grid-template-columns: repeat(2, minmax(0, 1fr)) } }
</style><div class="app" layer-name="%(name)s" style="width: 1280px">
<nav layer-name="Sidebar"><a href="#Overview">Overview</a><a href="#Team settings">Team</a><a href="#About">About</a>
</nav>
<main><h1>%(name)s</h1>%(content)s</main></div>"""
_ROW = '<tr><td>%s</td><td>%s</td><td><x-badge status="%s" label="%s"></x-badge></td></tr>'
_INVOICES = [
    ("Acme", "$1,150", "overdue", "Late"),
    ("Birch", "$320", "paid", "Paid"),
    ("Cobalt", "$90", "paid", "Paid"),
]
_OVERVIEW = f"""<div class="stats" layer-name="Stats"><x-stat label="Revenue" value="$48k" note="Up a tenth"></x-stat>
<x-stat label="Churn" value="2.1%" trend="down"></x-stat><x-stat label="Seats" value="312"></x-stat>
<x-stat label="Trials" value="27"></x-stat></div>
<x-card title="Invoices"><table layer-name="Invoices"><thead><tr><th>Customer</th><th>Total</th><th>Status</th></tr>
</thead><tbody>{"".join(_ROW % row for row in _INVOICES)}</tbody></table>
<x-button slot="actions" label="New invoice" withIcon></x-button>
<x-button slot="actions" label="Mark paid" tone="quiet" withIcon icon="Check icon" style="margin-left: auto"></x-button>
</x-card><x-card title="Disputes" tone="alert"></x-card>
<div layer-name="Live dot" style="width: 8px; height: 8px; background: green; animation: pulse 2s infinite"></div>
<div layer-name="Tags" style="display: flex; gap: 8px">
<div layer-name="Tag" style="padding: 4px; border: 1px dashed">
<b layer-name="Topic">Tax</b> <i layer-name="Count">3</i></div></div>"""
_SETTINGS = f"""<x-card title="Profile" tone="alert"><x-field label="Company" value="Acme"></x-field>
<x-field label="VAT number" value="12" invalid></x-field>
<x-card title="Members"><x-person></x-person>
<x-person name="Grace" photo="%(other)s" action="Invite"></x-person></x-card>
<p>{AWKWARD.replace("&", "&amp;").replace("<", "&lt;")}</p>
<x-button slot="actions"></x-button><x-button slot="actions" tone="danger" label="Delete"></x-button></x-card>"""
_ABOUT = """<!doctype html><html lang="en"><style>body { background: linear-gradient(#fff, #dde) }
h2::before { content: "§ "; color: gray }</style><body><h1>About</h1>
<p>It relies on <a href="https://example.org/">a browser's</a> <em>own</em> <code>styles</code>.<sup>1</sup></p>
<h2>Lists</h2><ul><li>One</li><li>Two</li><li>Three<ol><li>Deep</li></ol></li></ul><hr><pre>a  b\n c</pre>
<img src="%(photo)s" width="60" height="60" alt="Colours"> <button>Native</button> <input placeholder="Search">
<table border="1" cellpadding="4"><tr><td align="right">1</td><td colspan="2">2</td></tr></table></body></html>"""


def build(design):
    """Make the product in a design, and return the ids of its screens by their routes."""
    design.call("set_variables", variables=VARIABLES)
    design.call("set_shared_styles", text=TEXT_STYLES, effect=EFFECT_STYLES)
    pictures = {"photo": quartered((8, 8)), "other": quartered((8, 8), ["blue"] * 4)}
    photos = {
        name: design.call("upload_asset", data=base64.b64encode(encoded(image)).decode(), name=f"{name}.png")["src"]
        for name, image in pictures.items()
    }
    for name, (props, html) in COMPONENTS.items():
        given = {prop: value % photos if prop == "photo" else value for prop, value in props.items()}
        design.call("define_component", name=name, html=html, props=given)
    overview = design.call("write_html", html=_SHELL % {"name": "Overview", "content": _OVERVIEW})
    settings = design.call("write_html", html=_SHELL % {"name": "Team settings", "content": _SETTINGS % photos})
    about = design.call("write_html", html=_ABOUT % photos, width=1280)
    design.call("rename_nodes", renames=[{"id": about["ids"][0], "name": "About"}])
    design.call("set_variable_mode", nodeId=settings["ids"][0], mode="Dark")
    _add_tags(design, overview["named"])
    return {"overview": overview["ids"][0], "team-settings": settings["ids"][0], "about": about["ids"][0]}


def _add_tags(design, named):
    """A component with no props, whose instances override its words and its colours."""
    design.call("create_component", nodeId=named["Tag"])
    second = design.call("create_instance", componentId=named["Tag"], parentId=named["Tags"])["named"]
    design.call("set_text_content", texts=[{"id": second["Topic"], "text": "Refunds"}])
    design.call("update_styles", nodes=[{"id": second["Count"], "textStyle": {"color": "#c01f3a"}}])
