"""Exported projects, used as a team would: installed, checked, built, and compared with the canvas."""

import io
import json
import shutil
import subprocess

from downloads import npm_packages
from PIL import Image, ImageChops, ImageFilter
from reference import drawn, on_white

WIDTHS = (1280, 390)
HEIGHT = 800
VERSIONS = {
    "@eslint/js": "10.0.1",
    "@tailwindcss/vite": "4.3.5",
    "@types/react": "19.3.4",
    "@types/react-dom": "19.3.0",
    "@vitejs/plugin-react": "6.4.0",
    "@vitejs/plugin-vue": "6.1.2",
    "eslint": "10.17.0",
    "eslint-plugin-react-hooks": "7.1.1",
    "eslint-plugin-react-refresh": "0.5.8",
    "eslint-plugin-solid": "0.14.5",
    "eslint-plugin-vue": "10.14.0",
    "globals": "17.15.1",
    "prettier": "3.10.3",
    "react": "19.3.1",
    "react-dom": "19.3.1",
    "solid-js": "1.9.21",
    "tailwind-merge": "3.7.3",
    "tailwindcss": "4.3.5",
    "typescript": "6.0.3",
    "typescript-eslint": "8.79.0",
    "vite": "8.4.6",
    "vite-plugin-solid": "2.11.17",
    "vue": "3.5.48",
    "vue-eslint-parser": "10.5.1",
    "vue-tsc": "3.4.5",
}
"""The release that stands for each range in a package.json. `install` has npm check that it lies in the range."""
_FOR_SOLID = {"@eslint/js": "9.39.5", "eslint": "9.39.5"}
_OPTIONAL = ("@tailwindcss/vite", "tailwindcss", "tailwind-merge", "prettier")
_OF_TYPESCRIPT = {
    "react": ("typescript", "typescript-eslint", "@types/react", "@types/react-dom"),
    "vue": ("typescript", "typescript-eslint", "vue-tsc"),
    "solid-js": ("typescript", "typescript-eslint"),
}
_ORIGIN = "http://project.test"


def install(folder):
    """Give a project the packages that its package.json names. Projects with the same tools share one install."""
    package = json.loads((folder / "package.json").read_text())
    names = {*package.get("dependencies", ()), *package["devDependencies"], *_OPTIONAL}
    names.update(*(more for framework, more in _OF_TYPESCRIPT.items() if framework in names))
    versions = VERSIONS | (_FOR_SOLID if "solid-js" in names else {})
    modules = npm_packages("project", *(f"{name}@{versions[name]}" for name in sorted(names)))
    (folder / "node_modules").symlink_to(modules, target_is_directory=True)
    return modules


def run(folder, *command):
    """Run npm in a project. Return what it printed if it failed, or else nothing."""
    done = subprocess.run([shutil.which("npm"), *command], cwd=folder, capture_output=True, text=True)
    return done.stdout + done.stderr if done.returncode else ""


def faults_of(folder):
    """Install a project, and return what each of its steps complains of."""
    install(folder)
    scripts = json.loads((folder / "package.json").read_text())["scripts"]
    steps = {
        "install": ("ls", "--depth=0"),
        "typecheck": ("run", "typecheck"),
        "lint": ("run", "lint", "--", "--max-warnings=0"),
        "build": ("exec", "--no", "--", "vite", "build"),
    }
    return {name: run(folder, *command) for name, command in steps.items() if name in (*scripts, "install")}


def tailwinds_reset():
    """Tailwind's own reset, as an app has it."""
    sheet = (
        npm_packages("tailwind", f"tailwindcss@{VERSIONS['tailwindcss']}") / "tailwindcss/preflight.css"
    ).read_text()
    # Tailwind's compiler replaces this function by its fallback, as `var` does.
    return f"@layer base {{ {sheet.replace('--theme(', 'var(')} }}"


class Visitor:
    """A tab that is served one folder, and reaches nothing else."""

    def __init__(self, browser, folder):
        self.page = browser.new_page(viewport={"width": WIDTHS[0], "height": HEIGHT})
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))

        def answer(route):
            path = route.request.url.partition("#")[0].removeprefix(_ORIGIN).lstrip("/") or "index.html"
            is_ours = route.request.url.startswith(_ORIGIN) and (folder / path).is_file()
            route.fulfill(path=folder / path) if is_ours else route.abort()

        self.page.route("**/*", answer)

    def open(self, route=""):
        self.page.goto("about:blank")
        self.page.goto(f"{_ORIGIN}/{route and '#/' + route}", wait_until="commit")
        self.page.wait_for_function(
            "document.readyState == 'complete' && document.querySelector('body *:not(#root, script)')"
        )

    def picture(self, width):
        self.page.set_viewport_size({"width": width, "height": HEIGHT})
        self.page.evaluate("Promise.allSettled([document.fonts.ready, ...[...document.images].map((i) => i.decode())])")
        image = on_white(Image.open(io.BytesIO(self.page.screenshot(full_page=True, animations="disabled"))))
        return image.crop((0, 0, width, image.height))


def canvas_pictures(design, frame):
    """A frame as the canvas draws it at each width. It ends at the first."""
    pictures = {}
    for width in reversed(WIDTHS):
        design.call("update_styles", nodes=[{"id": frame, "layout": {"width": width}}])
        pictures[width] = drawn(design, frame)
    return pictures


def _stronger_than(level, first, second):
    """The pixels in which a channel differs by more than `level`, as a mask."""
    masks = [
        band.point([0] * (level + 1) + [255] * (255 - level)) for band in ImageChops.difference(first, second).split()
    ]
    return ImageChops.add(ImageChops.add(masks[0], masks[1]), masks[2])


def wrong_pixels(*pair):
    """A mask of the pixels in which two pictures of one size differ, by the rule of `mismatch`."""
    shifted, tinted = (
        _stronger_than(level, *(image.filter(ImageFilter.BoxBlur(radius)) for image in pair))
        for radius, level in ((1, 32), (6, 5))
    )
    return ImageChops.add(shifted, tinted)


def mismatch(wanted, shown):
    """Say how two pictures differ, or nothing if they agree.

    A pixel is wrong if it differs by over 32 levels after a blur of 1 px, which shows a shift, or by over 5 after one
    of 6 px, which shows a tint. Half a percent of the drawn pixels may be wrong, and a thousand at most.
    """
    if any(abs(a - b) > 1 for a, b in zip(wanted.size, shown.size, strict=True)):
        return f"it is {shown.size}, and the canvas {wanted.size}"
    pair = [image.crop((0, 0, *map(min, wanted.size, shown.size))) for image in (wanted, shown)]
    if not ImageChops.difference(*pair).getbbox():
        return ""
    wrong = wrong_pixels(*pair)
    _, paper = max(pair[0].getcolors(pair[0].width * pair[0].height))
    ink = _stronger_than(5, pair[0], Image.new("RGB", pair[0].size, paper)).histogram()[255]
    count = wrong.histogram()[255]
    return f"{count} of {ink} pixels differ, within {wrong.getbbox()}" if count > min(ink / 200, 1000) else ""
