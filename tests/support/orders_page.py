"""A page to compare, in which every declaration shows, and a design of it that is built in another way."""

import base64
import io

from PIL import Image

RULES = {
    "body": {"margin": "0px", "font-family": "sans-serif", "color": "#1f2937", "background-color": "#f3f4f6"},
    ".bar": {
        "display": "flex",
        "align-items": "center",
        "gap": "12px",
        "padding": "16px",
        "background-color": "#111827",
    },
    ".logo": {"width": "32px", "height": "32px", "border-radius": "6px"},
    ".brand": {"color": "#f9fafb", "font-size": "20px", "font-weight": "700", "letter-spacing": "1px"},
    ".icon": {"width": "24px", "stroke": "#f59e0b", "stroke-width": "2px"},
    "main": {"padding": "24px", "max-width": "640px"},
    "h1": {"margin-top": "0px", "margin-bottom": "16px", "font-size": "28px", "text-align": "left"},
    ".intro": {"line-height": "24px", "font-style": "normal", "text-transform": "none"},
    ".cards": {"display": "grid", "grid-template-columns": "1fr 1fr 1fr", "column-gap": "16px"},
    ".card": {
        "padding": "12px",
        "background-color": "#ffffff",
        "border-radius": "8px",
        "box-shadow": "0 2px 6px #0004",
    },
    ".figure": {"font-size": "24px", "color": "#2563eb", "opacity": "1"},
    ".rows": {"margin-top": "20px", "padding-left": "0px"},
    ".row": {
        "display": "flex",
        "justify-content": "space-between",
        "padding-top": "6px",
        "border-bottom-style": "solid",
        "border-bottom-width": "1px",
        "border-bottom-color": "#9ca3af",
    },
    ".state::before": {
        "content": '""',
        "display": "inline-block",
        "width": "8px",
        "height": "8px",
        "background-color": "#16a34a",
    },
    ".save": {"height": "40px", "padding-left": "20px", "background-color": "#2563eb", "border-width": "2px"},
}
CARDS = [("Open", "12"), ("Late", "3"), ("Shipped", "148")]


def picture(color, size=(64, 64)):
    file = io.BytesIO()
    Image.new("RGB", size, color).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def row(number):
    return f'<li class="row"><span class="name">Order {number}</span><span class="state">Paid</span></li>'


def card(label, figure):
    return f'<div class="card"><div class="label">{label}</div><div class="figure">{figure}</div></div>'


def orders_page(changes=None):
    """The page. `changes` has further declarations by selector."""
    rules = RULES | {selector: RULES.get(selector, {}) | css for selector, css in (changes or {}).items()}
    sheet = "\n".join(f"{on} {{ {'; '.join(map(': '.join, css.items()))} }}" for on, css in rules.items())
    return f"""<!doctype html><title>Orders</title><style>
{sheet}
</style>
<header class="bar"><img class="logo" alt="Logo" src="{picture("teal")}"><span class="brand">Harbour</span>
<svg class="icon" viewBox="0 0 24 24" fill="none"><path d="M4 12h16M12 4v16"/></svg></header>
<main><h1>Orders</h1>
<p class="intro">Parcels leave the quay twice a day,
and <b>late ones</b> go first. Updated <time>at 9:41</time> by the office.</p>
<section class="cards">{"".join(card(*each) for each in CARDS)}</section>
<ul class="rows">{"".join(row(number) for number in range(1, 21))}</ul>
<button class="save">Save</button></main>"""


# Stacks with gaps, a divider that is a box, and every text styled by itself.
PLAN_DESIGN = """
<div style="width:600px;height:420px;box-sizing:border-box;padding:32px;
  display:flex;flex-direction:column;gap:20px;background:#eef2ff">
  <div style="font:700 24px/32px sans-serif;color:#111827">Choose a plan</div>
  <div style="display:flex;gap:16px">PLANS</div>
  <div style="height:1px;background:#6366f1"></div>
  <div style="display:flex;align-items:center;gap:8px">
    <div style="width:10px;height:10px;border-radius:5px;background:#16a34a"></div>
    <div style="font:14px/20px sans-serif;color:#111827">CANCEL AT ANY TIME</div>
  </div>
</div>""".replace(
    "PLANS",
    "".join(
        f"""<div style="flex:1;display:flex;flex-direction:column;gap:12px;padding:16px;
          border-radius:12px;background:#fff">
          <div style="font:700 18px/24px sans-serif;color:#111827">{name}</div>
          <div style="font:14px/20px sans-serif;color:#111827">{price} a month</div>
          <div style="height:36px;display:flex;align-items:center;justify-content:center;
            border-radius:8px;background:#4f46e5">
            <div style="font:14px/20px sans-serif;color:#fff">Choose</div></div></div>"""
        for name, price in (("Solo", "$5"), ("Team", "$20"))
    ),
)


def plan_page(css=""):
    """The same look from a grid, margins, wrappers, a border, a pseudo-element and inherited type."""
    plans = "".join(
        f'<article class="plan"><div class="inner"><h2>{name}</h2><p class="price"><span>{price}</span> a month</p>'
        "<button>Choose</button></div></article>"
        for name, price in (("Solo", "$5"), ("Team", "$20"))
    )
    return f"""<!doctype html><style>
body {{ margin: 0; font: 14px/20px sans-serif; color: #111827; background: #eef2ff }}
.page {{ padding: 32px }}
h1 {{ margin: 0 0 20px; font-size: 24px; line-height: 32px }}
.plans {{ display: grid; grid-template-columns: 1fr 1fr; column-gap: 16px;
  padding-bottom: 20px; border-bottom: 1px solid #6366f1 }}
.plan {{ border-radius: 12px; background: white }}
.inner {{ margin: 16px }}
h2 {{ margin: 0; font-size: 18px; line-height: 24px }}
.price {{ margin: 12px 0 }}
button {{ display: block; width: 100%; padding: 8px; border: 0; border-radius: 8px;
  font: inherit; color: white; background: #4f46e5 }}
footer {{ display: flex; align-items: center; margin-top: 20px; text-transform: uppercase }}
footer::before {{ content: ""; width: 10px; height: 10px; margin-right: 8px; border-radius: 50%; background: #16a34a }}
{css}
</style><div id="root"><div class="page"><h1>Choose a plan</h1><section class="plans">{plans}</section>
<footer>Cancel at any time</footer></div></div>"""
