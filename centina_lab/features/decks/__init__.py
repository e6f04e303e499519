"""Decks: slide layouts in three themes, slides in order with speaker notes, and a first deck from a notebook."""
