"""A small site behind a sign-in, with a strict policy and with secrets planted wherever pages keep them."""

import io
from contextlib import contextmanager
from mimetypes import guess_type

from apps import served
from PIL import Image

from centina_lab.core.render.site import STATIC

PLANTED = "zq7x"
"""Every secret has this in it, but for the numbers."""
NUMBERS = ("4242 4242 4242 4242", "918273")
POLICY = "default-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'"
FIRST_PAGE = "orders/zq7x9Path4Token1abc/?access_token=zq7x-query&tab=open#id_token=zq7x-fragment"
KEEP_BAR = """() => {
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) { return (window.lastRoot = attach.call(this, options)) };
}"""
"""Lets a test read the bar, whose shadow root is closed."""
BUTTON = """(name) => {
  const button = [...lastRoot.querySelectorAll("button")].find((each) => each.textContent === name);
  const box = button.getBoundingClientRect();
  return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
}"""

_SECRETS = """<input type=hidden name=csrf value=zq7x1Hidden2Field3><input class=gone name=note value=zq7x-undisplayed>
<input type=password aria-label=Password value=zq7x-attribute>"""
_ORDERS = f"""<!doctype html><title>Orders</title><meta name=csrf-token content=zq7x4Meta5Token6>
<link rel=stylesheet href=/site.css><script type=application/json>{{"key": "zq7x-json"}}</script>
<body data-page='{{"user": "zq7x-props"}}' hx-headers="zq7x-header">
<header><img src="logo.png" alt=Logo><h1>Your orders</h1>
<button id=account popovertarget=menu>Account</button><button id=more>More</button></header>
<div popover id=menu><p>Profile</p><a href="/out?csrf=zq7x-link">Sign out</a></div>
<ul id=list hidden><li>Archive</li><li>Export</li></ul>
<main><section class=card data-tone=calm data-ref=zq7x4Meta5Token6><h2>Rope, 20 m</h2><a href="/away">Track it</a>
<svg width=16 height=16><use href="/sprite.svg#dot"/></svg></section>
<form action="/save?k=zq7x-action" class=card><input aria-label=Name id=name>{_SECRETS}
<input name=newPassword value=zq7x-revealed><input autocomplete=current-password value=zq7x-by-purpose>
<input autocomplete=one-time-code value={NUMBERS[1]}><input name=n value="{NUMBERS[0]}">
<label>API key <input value=zq7x-labelled></label><input class=clear value=zq7x-transparent>
<textarea class=gone>zq7x-textarea</textarea><select class=gone><option value=zq7x-option>zq7x-choice</select>
<input class=gone type=checkbox value=zq7x-checkbox><p class=gone>zq7x1Hidden2Field3</p>
<details><summary>Advanced</summary><input value=zq7x-folded></details></form>
<div class=card><template shadowrootmode=open><p>In a shadow root</p>
<input type=hidden value=zq7x-shadow><input type=password aria-label=Inner value=zq7x-shadow-password></template></div>
<iframe title=Notes src="/frame?session=zq7x-frame-address"></iframe></main>
<dialog id=question><p>Cancel the order?</p></dialog><script src=/site.js></script>"""
_CSS = """@font-face { font-family: Hand; src: url(hand.woff2) }
body { margin: 0; font: 16px Arial; background: #f4f1ea } h1 { font: 40px Hand; margin: 0 auto 0 0 }
header { display: flex; gap: 16px; align-items: center; padding: 16px 32px; background: #17324d; color: white }
main { display: grid; grid-template-columns: 1fr 1fr; gap: 24px; padding: 32px }
.card { padding: 24px; border-radius: 12px; background: white } section:hover { background: pink }
[data-tone=calm] { border-left: 8px solid teal } .gone { display: none } .clear { opacity: 0 }
#menu, #list { position: fixed; inset: 80px 32px auto auto; margin: 0; padding: 16px 32px; background: gold }"""
_SCRIPT = """const secret = "zq7x-script";
more.onclick = () => { list.hidden = false };
for (const type of ["pointerdown", "focusin"])
  document.addEventListener(type, ({ target }) => { list.hidden ||= target !== more }, true);"""


def picture(color):
    Image.new("RGB", (48, 48), color).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _sign_in(request):
    request.answer("", 302, Location=f"/{FIRST_PAGE}", **{"Set-Cookie": "session=zq7x-cookie; Path=/; HttpOnly"})


def _guarded(path, body):
    def answer(request):
        if "zq7x-cookie" not in request.headers.get("Cookie", ""):
            return request.answer("Sign in", 401)
        type = guess_type(path)[0] or "text/html; charset=utf-8"
        return request.answer(body, **{"Content-Type": type, "Content-Security-Policy": request.server.policy})

    return answer


@contextmanager
def signed_in_site(more=""):
    """`sign-in` sets the cookie that all else needs, and leads to the orders. `more` is added to that page."""
    folder = "/" + FIRST_PAGE.partition("?")[0]
    pages = {
        folder: _ORDERS + more,
        f"{folder}logo.png": picture("tomato"),
        "/frame": f"<!doctype html><link rel=stylesheet href=/site.css><p>In a frame</p>{_SECRETS}",
        "/site.css": _CSS,
        "/site.js": _SCRIPT,
        "/hand.woff2": (STATIC / "fonts/caveat-latin-wght-normal.woff2").read_bytes(),
        "/sprite.svg": '<svg xmlns="http://www.w3.org/2000/svg"><symbol id="dot" viewBox="0 0 2 2">'
        '<circle cx="1" cy="1" r="1"/></symbol></svg>',
    }
    with served({"/sign-in": _sign_in} | {path: _guarded(path, body) for path, body in pages.items()}) as site:
        site.policy = POLICY
        yield site


def secrets_in(text):
    """The planted values in a text, each with what surrounds it."""
    places = [text.find(each) for each in (PLANTED, *NUMBERS)]
    return [text[max(place - 80, 0) : place + 80] for place in places if place >= 0]


class BookmarkletTab:
    """A page in Chromium on which the bookmarklet is clicked."""

    def __init__(self, page, link):
        self.page, self._link = page, link

    def start(self):
        # A bookmark is exempt from the page's policy, as DevTools is. What it then does is not.
        self.page.evaluate(KEEP_BAR)
        devtools = self.page.context.new_cdp_session(self.page)
        program = self.page.evaluate("(link) => decodeURIComponent(new URL(link).href.slice(11))", self._link)
        ran = devtools.send("Runtime.evaluate", {"expression": program, "allowUnsafeEvalBlockedByCSP": False})
        assert ran == {"result": {"type": "undefined"}}, "A browser would replace the page with any other result."

    def choose(self, name):
        self.page.mouse.click(*self.page.evaluate(BUTTON, name))

    def says(self, words):
        status = """(words) => new Promise((resolve) => {
          const look = () => {
            const text = lastRoot.querySelector("output").textContent;
            text === "Copying…" ? setTimeout(look, 20) : resolve(text);
          };
          look();
        })"""
        assert words in self.page.evaluate(status)

    def copied(self):
        self.says("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")
