"""Tries previews on the running page itself, and photographs them."""
