"""Finds where a captured page's elements and rules are in the app's own files, and follows them between captures."""
