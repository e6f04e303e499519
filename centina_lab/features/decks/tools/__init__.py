"""The tools of decks."""
