"""Brings the pages of running apps to the canvas, and tries changes on them."""
