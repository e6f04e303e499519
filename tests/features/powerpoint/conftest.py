import pytest
from office import SLIDES, all_shapes, exported, opened

FRAME = "position: relative; box-sizing: border-box; width: 960px; height: 540px; overflow: hidden; font: 20px Arial"


class Opened:
    """An exported file, with the shapes of its first slide by name."""

    def __init__(self, data, warnings):
        self.data = data
        self.warnings = warnings
        self.deck = opened(data)
        self.slide = self.deck.slides[0]
        self.shapes = list(all_shapes(self.slide.shapes))

    def __getitem__(self, name):
        return next(shape for shape in self.shapes if shape.name == name)

    def find(self, name, path):
        return self[name].element.xpath(path)

    @property
    def texts(self):
        return [shape.text for shape in self.shapes if shape.has_text_frame and shape.text]


@pytest.fixture
def export(design):
    return lambda *ids, **args: Opened(*exported(design, list(ids), **args))


@pytest.fixture
def frame(write):
    """Write a frame of 960 by 540 around some markup, and get its id."""
    return lambda html, css="", name="Slide": write(f'<div layer-name="{name}" style="{FRAME}; {css}">{html}</div>')[
        name
    ]


@pytest.fixture
def sample(design, export):
    """Export one of the tests' own slides."""
    return lambda name: export(*design.call("write_html", html=(SLIDES / f"{name}.html").read_text("utf-8"))["ids"])
