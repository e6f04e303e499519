"""Copies a Matplotlib figure, and says whether drawing a figure would run any of the user's code."""

from __future__ import annotations

import gc
import io
import pickle
import types
from collections import OrderedDict, defaultdict
from functools import cache, partial
from typing import Any

_OWN_PACKAGES = ("matplotlib", "mpl_toolkits", "cycler", "numpy")
_CONTAINERS = (list, dict, tuple, set, frozenset, OrderedDict, defaultdict, partial, types.MethodType)
_SCALARS = (str, int, float, bool, bytes, type(None))
_LIBRARIES = frozenset(
    {*_OWN_PACKAGES, "seaborn", "plotnine", "mizani", "pandas", "polars", "contourpy", "dateutil", "zoneinfo", "pytz"}
    | {"builtins", "collections", "copyreg", "datetime", "functools", "itertools", "types", "weakref", "re", "pathlib"}
    | {"operator", "_operator", "enum", "decimal", "pyarrow", "scipy", "pybind11_builtins"}
)
_DATA = ("ndarray", "DataFrame", "Series", "Environment")


def _package(thing: Any) -> str:
    return str(getattr(thing, "__module__", None) or "builtins").partition(".")[0]


@cache
def _is_copied(kind: type) -> bool:
    return kind in _CONTAINERS or kind in _SCALARS or any(_package(base) in _OWN_PACKAGES for base in kind.__mro__)


class _Writer(pickle.Pickler):
    """Writes Matplotlib's objects. Others, such as a lambda or a lock, cannot be written, and are shared instead."""

    def __init__(self, file: io.BytesIO, figure: Any) -> None:
        # With a later protocol an array hands over its buffer, which the copy would then share.
        super().__init__(file, protocol=4)
        self.shared: list[object] = []
        self._figure = figure

    def persistent_id(self, obj: Any) -> int | None:
        if _is_copied(obj.__class__):
            return None
        self.shared.append(obj)
        return len(self.shared) - 1

    def reducer_override(self, obj: Any) -> Any:
        if obj is not self._figure:
            return NotImplemented
        state = obj.__getstate__()
        state.pop("_restore_to_pylab", None)  # pyplot would show the copy under the cell.
        # Another library's layout engine would move the parts of the original.
        if _package(state.get("_layout_engine")) != "matplotlib":
            state["_layout_engine"] = None
        return object.__new__, (type(obj),), state


class FrozenFigure:
    """A figure as it is now, from which copies can be made."""

    def __init__(self, figure: Any) -> None:
        file = io.BytesIO()
        writer = _Writer(file, figure)
        writer.dump(figure)
        self._data = file.getvalue()
        self._shared = writer.shared
        self.has_user_code = has_user_code(self._shared)

    def copy(self) -> Any:
        """Make a figure that can be changed freely."""
        shared = self._shared

        class Reader(pickle.Unpickler):
            def persistent_load(self, number: int) -> object:
                return shared[number]

        return Reader(io.BytesIO(self._data)).load()


def has_user_code(root: object) -> bool:
    """Say whether an object leads to a function or a class that is not one of the plotting libraries'."""
    seen: dict[int, object] = {}
    pending = [root]
    while pending:
        obj = pending.pop()
        if type(obj) in _SCALARS or id(obj) in seen:
            continue
        seen[id(obj)] = obj
        is_code = isinstance(obj, type | types.FunctionType | types.BuiltinFunctionType)
        if _package(obj if is_code else type(obj)) not in _LIBRARIES:
            return True
        if not (isinstance(obj, type | types.ModuleType) or type(obj).__name__ in _DATA):
            pending += _parts_of(obj)
    return False


def _parts_of(obj: Any) -> list[object]:
    if isinstance(obj, types.FunctionType):
        return [*(obj.__closure__ or ()), obj.__defaults__]
    return gc.get_referents(obj)
