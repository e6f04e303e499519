"""Marks for tests that cannot apply on every operating system. pytest's summary gives each reason."""

import sys

import pytest

IS_WINDOWS = sys.platform == "win32"


def linux_only(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"Linux only: {reason}")


def not_on_windows(reason):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"not on Windows: {reason}")


moves_open_files = not_on_windows("it moves or deletes a journal that is open")
