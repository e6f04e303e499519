"""`centina doctor`: checks an installation. It is the one place that installs a browser or fonts."""

from __future__ import annotations

import importlib.util
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from centina_lab._version import __version__
from centina_lab.core.extras import install_extra
from centina_lab.hosts.cli.target import Target, command
from centina_lab.hosts.client.catalog import PACKAGE, has_plugins

_EXTENSION = "centina_lab.server"
_NEXT_LINE = f"\n{' ' * 21}"
_PLAYWRIGHT = [sys.executable, "-m", "playwright"]
_APT = ["apt-get", "install", "-y", "--no-install-recommends", "fonts-liberation"]
# The steps of each, run until there is a browser.
_PACKAGE_MANAGERS = (
    (["apt-get", "update"], [*_APT, "chromium-headless-shell"], [*_APT, "chromium"]),
    (["dnf", "install", "-y", "chromium"],),
    (["zypper", "--non-interactive", "install", "chromium"],),
    (["pacman", "-S", "--noconfirm", "--needed", "chromium"],),
    (["apk", "add", "chromium"],),
    (["brew", "install", "--cask", "google-chrome"],),
    (["winget", "install", "--exact", "--source", "winget", "--id", "Google.Chrome"],),
)
# macOS and Windows come with such fonts.
_FONT_PACKAGES = (
    (["apt-get", "update"], [*_APT, "fonts-noto-core", "fonts-noto-cjk"]),
    (["dnf", "install", "-y", "default-fonts"],),
    (["pacman", "-S", "--noconfirm", "--needed", "noto-fonts", "noto-fonts-cjk"],),
    (["apk", "add", "font-noto-all", "font-noto-cjk"],),
)
_MANUAL_INSTALL = (
    "Install Chromium, Chrome or Edge, or run `python -m playwright install --with-deps chromium`. "
    "For a browser in an unusual place, set CENTINA_BROWSER to its path."
)


@command()
@click.option("--fix", is_flag=True, help="Install a browser and enable the extension, if either is missing.")
@click.option("--fonts", is_flag=True, help="Also check for fonts of the world's main scripts, which --fix installs.")
@click.option("--quiet", is_flag=True, help="Print only what is wrong.")
def doctor(target: Target, fix: bool, fonts: bool, quiet: bool) -> None:
    """Check the installation and the browser."""
    has_lab = importlib.util.find_spec("jupyterlab") is not None
    checks = {
        "Centina Lab": (True, f"{__version__} on Python {sys.version.split()[0]}"),
        "Editor": _check_editor(),
        "Extension": _check_extension(fix),
        "JupyterLab": (True, "installed" if has_lab else f"absent; for notebooks, run: {install_extra('lab')}"),
        "Browser": _check_browser(fix),
        **({"Plug-ins": _check_plugins()} if has_plugins() else {}),
        **({"Fonts": _check_fonts(fix)} if fonts else {}),
    }
    for name, (good, detail) in checks.items():
        if not (good and quiet):
            mark = click.style("ok     ", fg="green") if good else click.style("PROBLEM", fg="red")
            click.echo(f"{mark} {name:<12} {detail}")
    if not all(good for good, _ in checks.values()):
        sys.exit(1)


def _check_editor() -> tuple[bool, str]:
    if all(Path(PACKAGE, "static", name).is_file() for name in ("headless.js", "page.js")):
        return True, "built"
    return False, "It is not built. Install centina-lab again or, in a checkout, run scripts/build_widget.py."


def _check_plugins() -> tuple[bool, str]:
    from centina_lab.loading import load_features

    logging.getLogger("centina_lab.loading").addHandler(logging.NullHandler())  # The report has each cause.
    plugins = load_features()
    lines = [f"{each.name} ({each.module}) failed to load: {each.error}" for each in plugins if each.error]
    loaded = [each.name for each in plugins if not each.error]
    is_good = not lines
    if lines:
        lines.append("Repair or uninstall what failed. The server's log has the traceback.")
    if loaded:
        lines.append(f"loaded: {', '.join(loaded)}")
    return is_good, _NEXT_LINE.join(lines)


def _check_extension(fix: bool) -> tuple[bool, str]:
    from jupyter_core.paths import jupyter_config_path
    from jupyter_server.extension.config import ExtensionConfigManager

    manager: Any = ExtensionConfigManager(read_config_path=jupyter_config_path())
    if fix and not manager.get_jpserver_extensions().get(_EXTENSION):
        _run([sys.executable, "-m", "jupyter_server.extension.serverextension", "enable", "--sys-prefix", _EXTENSION])
    if manager.get_jpserver_extensions().get(_EXTENSION):
        return True, "enabled"
    return False, f"Jupyter will not load it. Run: jupyter server extension enable {_EXTENSION}"


def _check_browser(fix: bool) -> tuple[bool, str]:
    from jupyter_server.serverapp import ServerApp

    from centina_lab.core.render.find import find_browsers
    from centina_lab.hosts.server.extension import Centina

    jupyter, extension = ServerApp(), Centina()
    jupyter.load_config_file()
    extension.load_config_file()
    extension.update_config(jupyter.config)
    setting = extension.browser
    good, detail = _launch_any(find_browsers(setting))
    if fix and not good and not setting:
        for step in _installation_steps():
            if _run(step):
                good, detail = _launch_any(find_browsers())
            if good:
                break
    if detail:
        return good, detail
    if setting:
        return False, f"The setting `browser` (CENTINA_BROWSER) is {setting!r}, which is no program."
    if fix:
        return False, f"None could be installed. {_MANUAL_INSTALL}"
    return False, "None was found. Run `centina doctor --fix`."


def _check_fonts(fix: bool) -> tuple[bool, str]:
    from centina_lab.features.assets.font_files import system_fonts

    def missing_scripts() -> list[str]:
        system_fonts.cache_clear()
        covered = {script for scripts in system_fonts().values() for script in scripts}
        return [script for script in ("arabic", "cjk", "devanagari", "hebrew", "thai") if script not in covered]

    missing = missing_scripts()
    steps = next((each for each in _FONT_PACKAGES if shutil.which(each[0][0])), None)
    if fix and missing and steps:
        for step in steps:
            _run([*_sudo(step[0]), *step])
        missing = missing_scripts()
    if missing:
        return False, f"No font covers {', '.join(missing)}. Install the Noto fonts, or add a font with add_font."
    return True, "installed"


def _sudo(manager: str) -> list[str]:
    as_user = manager in ("brew", "winget") or not shutil.which("sudo") or getattr(os, "geteuid", int)() == 0
    return [] if as_user else ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]


def _launch_any(programs: list[str]) -> tuple[bool, str]:
    """Describe the first browser that starts, which is the one that a server would use, or else each failure."""
    from playwright.sync_api import Error, sync_playwright

    from centina_lab.core.render.browser import launch_failure
    from centina_lab.core.render.flags import LEAN

    if not programs:
        return False, ""
    failures = []
    with sync_playwright() as playwright:
        for program in programs:
            try:
                with playwright.chromium.launch(executable_path=program, args=LEAN) as browser:
                    return True, f"{program} {browser.version}"
            except Error as error:
                failures.append(f"{program} does not start: {launch_failure(error)}")
    return False, _NEXT_LINE.join([*failures, _MANUAL_INSTALL])


def _installation_steps() -> Iterator[list[str]]:
    """The commands that may bring a working browser. Each is wanted only if those before it have not."""
    from centina_lab.core.render.find import find_browsers, playwright_folder

    def is_downloaded() -> bool:
        return any(Path(each).is_relative_to(playwright_folder()) for each in find_browsers())

    if not is_downloaded():
        yield [*_PLAYWRIGHT, "install", "--only-shell", "chromium"]
    if is_downloaded():
        yield [*_PLAYWRIGHT, "install-deps", "chromium-headless-shell"]
    steps = next((each for each in _PACKAGE_MANAGERS if shutil.which(each[0][0])), None)
    if steps is None:
        return
    manager = steps[0][0]
    click.echo(f"Playwright's download gave no working browser, so trying {manager}.", err=True)
    for step in steps:
        if step[:2] != _APT[:2] or _is_real_debian_package(step[-1]):
            yield [*_sudo(manager), *step]


def _is_real_debian_package(name: str) -> bool:
    """On Ubuntu `chromium` is only another name for a script that asks for a snap, so it has no version."""
    return bool(subprocess.run(["apt-cache", "madison", name], capture_output=True, check=False).stdout.strip())


def _run(arguments: list[str]) -> bool:
    click.echo(f"Running {' '.join(arguments)}", err=True)
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(arguments, stdout=sys.stderr, env=environment, check=False).returncode == 0
