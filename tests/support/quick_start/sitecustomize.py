"""Runs in each Python process that a test launches. Benchmarks are left as they are.

It shortens the start and the exit, and can log the deprecation warnings that Centina's own code gets.
"""

import atexit
import gc
import os
import warnings

if "PYTEST_VERSION" in os.environ:
    # Imports make many objects and little garbage, and searching them takes a fifth of a server's start.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)

if "TEST_DEPRECATIONS_LOG" in os.environ:
    DEPRECATIONS = DeprecationWarning, PendingDeprecationWarning, FutureWarning, SyntaxWarning
    show_warning = warnings.showwarning

    def log_warning(message, category, filename, lineno, *rest):
        if issubclass(category, DEPRECATIONS) and f"centina_lab{os.sep}" in filename:
            with open(os.environ["TEST_DEPRECATIONS_LOG"], "a", encoding="utf-8") as log:
                print(f"{filename}:{lineno}: {message}", file=log)
        show_warning(message, category, filename, lineno, *rest)

    for each in DEPRECATIONS:
        warnings.filterwarnings("default", category=each, module="centina_lab")
    warnings.showwarning = log_warning
