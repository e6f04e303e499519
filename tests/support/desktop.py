"""Firefox and WebKit on a virtual screen, with the system's own mouse, keyboard, input method and clipboard.

Playwright drives only its own builds of these browsers. Here Selenium reads the page, and xdotool is the person.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

import psutil
from downloads import conda_programs, debian_packages
from machine import end
from real_lab import PATIENCE, eventually
from selenium import webdriver

_PACKAGES = ("firefox-esr", "webkit2gtk-driver", "xvfb", "x11-xkb-utils", "xdotool", "xclip")
_PACKAGES += ("uim-gtk3", "uim-anthy", "libnss-wrapper")
_SCREEN = (1440, 1000)
_LOADING_SECONDS = 6 * PATIENCE
"""JupyterLab is slow to load in WebKit on a busy machine."""
_X_KEYS = {"Control": "ctrl", "Shift": "shift", "Alt": "alt", "Enter": "Return", "Backspace": "BackSpace"}
_X_KEYS["Space"] = "space"
_X_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_FIREFOX_PREFERENCES = {
    # It resolves no name, so it reaches only the servers that a test gives it by their number.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "messaging-system.rsexperimentloader.enabled": False,
    # The driver's pretended focus keeps the input method away.
    "focusmanager.testmode": False,
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def desktop(name, home):
    """A screen that `firefox` or `webkit` fills."""
    debian_packages(*_PACKAGES)
    with ExitStack() as stack:
        # A held key does not repeat, and the screen does not start over when a program leaves it.
        command = ["Xvfb", "-r", "-noreset", "-displayfd", "1", "-nolisten", "tcp"]
        command += ["-screen", "0", "{}x{}x24".format(*_SCREEN)]
        screen = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        stack.callback(screen.wait)
        stack.callback(screen.terminate)
        environment = _move_into(home) | {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "GTK_IM_MODULE": "uim",
            "NO_AT_BRIDGE": "1",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card.
        }
        # This layout has dead keys. xdotool would add one for a moment only, and a busy browser could miss it.
        subprocess.run(["setxkbmap", "us", "intl"], env=environment, check=True)
        stack.enter_context(mock.patch.dict(os.environ, SE_OFFLINE="true", SE_AVOID_STATS="true"))
        driver = {"firefox": _firefox, "webkit": _webkit}[name](environment)
        stack.callback(end, psutil.Process(driver.service.process.pid))
        stack.callback(driver.quit)
        driver.set_script_timeout(2 * PATIENCE)
        yield Window(name, driver, environment)


def _move_into(home):
    """Write the desktop's settings, and give the environment that makes this folder the user's home."""
    files = {
        # A Japanese input method, which Shift+Space turns on and off.
        ".uim": "(define default-im-name 'anthy-utf8)",
        ".config/gtk-3.0/settings.ini": "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false",
        # The input method asks the user database for the home, and keeps the words that it learns there.
        "passwd": f"person:x:{os.getuid()}:{os.getgid()}::{home}:/bin/sh",
        "group": f"person:x:{os.getgid()}:",
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text + "\n")
    return {
        "HOME": str(home),
        "LD_PRELOAD": "libnss_wrapper.so",
        "NSS_WRAPPER_PASSWD": str(home / "passwd"),
        "NSS_WRAPPER_GROUP": str(home / "group"),
    }


def _firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    program = conda_programs("geckodriver", "geckodriver=0.37.1") / "geckodriver"
    return webdriver.Firefox(options, webdriver.FirefoxService(str(program), env=environment))


def _webkit(environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment))


class Window:
    """A browser's window, with as much of Playwright's `Page` as `EditorTab` and `NotebookTab` use.

    A key reaches the page a moment after its method has returned, so a test waits for what it should cause.
    """

    def __init__(self, name, driver, environment):
        self.name, self.driver, self._environment = name, driver, environment
        self.mouse, self.keyboard = _Mouse(self), _Keyboard(self)
        # There is no window manager to size the window or give it the focus.
        self.xdotool("mousemove", 200, 200)
        window = self.xdotool("search", "--sync", "--onlyvisible", "--class", "firefox|MiniBrowser").split()[-1]
        self.xdotool("windowmove", window, 0, 0, "windowsize", window, *_SCREEN, "windowfocus", window)
        eventually(lambda: self.evaluate("innerWidth") > _SCREEN[0] - 20)

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments).decode()

    def run(self, *command):
        command = [str(each) for each in command]
        return subprocess.run(command, env=self._environment, capture_output=True, timeout=PATIENCE, check=True).stdout

    def goto(self, url):
        self.driver.get(url)
        self.evaluate("""() => {
          window.failures = [];
          // A busy browser reports it when it puts off a ResizeObserver to the next frame.
          addEventListener("error", ({ message }) => /^ResizeObserver/.test(message) || failures.push(message));
          addEventListener("unhandledrejection", ({ reason }) => failures.push(`${reason} ${reason?.stack}`));
          window.presses = 0;
          window.held = {};
          // The editor replays input that had to wait, and that must not count twice.
          const on = (type, note) => addEventListener(type, (event) => event.isTrusted && note(event), true);
          for (const type of ["pointerdown", "pointerup"]) on(type, () => window.presses++);
          for (const type of ["keydown", "keyup"]) on(type, ({ key }) => { held[key] = type === "keydown" });
        }""")
        self.mouse.find_page()

    def evaluate(self, script, argument=None):
        """The value of an expression, or of a function that is called with `argument`."""
        body = f"const value = ({script}); return typeof value === 'function' ? value(arguments[0]) : value"
        return self.driver.execute_script(body, argument)

    def wait_for_function(self, script, **_):
        eventually(lambda: self.evaluate(script), _LOADING_SECONDS)

    def wait_for_timeout(self, milliseconds):
        self.evaluate("(time) => new Promise((resolve) => setTimeout(resolve, time))", milliseconds)

    def locator(self, selector):
        return _Part(self, selector)

    def copy(self, data, type="UTF8_STRING"):
        """Put bytes on the clipboard, as another program. That program ends when the clipboard changes again."""
        command = ["xclip", "-selection", "clipboard", "-target", type]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(command, input=data, env=self._environment, check=True, **quiet)
        eventually(lambda: self.copied(type) == data)

    def copied(self, type="UTF8_STRING"):
        """What another program would paste."""
        try:
            return self.run("xclip", "-selection", "clipboard", "-target", type, "-out")
        except subprocess.CalledProcessError:
            return b""


class _Part:
    """The first element inside the editor that matches a selector."""

    def __init__(self, window, selector):
        self._window, self._selector = window, selector

    def evaluate(self, function):
        find = "document.querySelector('.centina-editor').shadowRoot.querySelector(selector)"
        return self._window.evaluate(
            f"(selector) => {{ const part = {find}; return part && ({function})(part) }}", self._selector
        )

    def bounding_box(self):
        return eventually(lambda: self.evaluate("(part) => part.getBoundingClientRect().toJSON()"))

    def text(self):
        return self.evaluate("(part) => part.value ?? part.textContent")


class _Mouse:
    def __init__(self, window):
        self._window = window
        self._page_corner = self._at = (0, 0)

    def find_page(self):
        """Find where on the screen the page starts, under the browser's own bars."""
        window = self._window
        window.evaluate("addEventListener('mousemove', ({ x, y }) => { window.pointed = [x, y] }, true)")

        def follows():
            window.xdotool("mousemove", 301, 301, "mousemove", 300, 300)
            return window.evaluate("window.pointed?.[0] < 400")

        eventually(follows, _LOADING_SECONDS)
        window.xdotool("mousemove", 600, 300)  # Far enough to be told from a move that is still on its way.
        x, y = eventually(lambda: window.evaluate("pointed[0] > 400 && pointed"))
        self._page_corner = (600 - x, 300 - y)

    def move(self, x, y, steps=1):
        (from_x, from_y), (left, top) = self._at, self._page_corner
        for step in range(1, steps + 1):
            to = round(from_x + (x - from_x) * step / steps), round(from_y + (y - from_y) * step / steps)
            self._window.xdotool("mousemove", left + to[0], top + to[1])
            # A browser drops the moves that it has had no time for.
            eventually(lambda to=to: self._window.evaluate("window.pointed") == list(to))
        self._at = (x, y)

    def down(self, button="left"):
        self._press(1, "mousedown", _X_BUTTONS[button])

    def up(self, button="left"):
        self._press(1, "mouseup", _X_BUTTONS[button])

    def click(self, x, y, button="left", click_count=1):
        self.move(x, y)
        self._press(2 * click_count, "click", "--repeat", click_count, "--delay", 20, _X_BUTTONS[button])

    def dblclick(self, x, y):
        self.click(x, y, click_count=2)

    def turn_wheel(self, *, up):
        self._window.xdotool("click", 4 if up else 5)

    def _press(self, events, *command):
        """Use a button, and wait for its events. In WebKit a later key can overtake them."""
        expected = self._window.evaluate("presses") + events
        self._window.xdotool(*command)
        eventually(lambda: self._window.evaluate("presses") >= expected)


class _Keyboard:
    def __init__(self, window):
        self._window = window

    def down(self, key):
        self._window.xdotool("keydown", _X_KEYS[key])
        eventually(lambda: self._is_held(key))  # In WebKit the mouse can overtake a key.

    def up(self, key):
        self._window.xdotool("keyup", _X_KEYS[key])
        eventually(lambda: not self._is_held(key))

    def press(self, chord):
        self._window.xdotool("key", "+".join(_X_KEYS.get(key, key) for key in chord.split("+")))

    def type(self, text):
        self._window.xdotool("type", text)

    def _is_held(self, key):
        return self._window.evaluate("(key) => held[key]", " " if key == "Space" else key)
