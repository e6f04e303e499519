"""Compares a frame with a running page, and names what differs."""
