"""Notebooks to make decks of, and what the slides then say."""

import base64
import json


def markdown(source, **more):
    return {"cell_type": "markdown", "source": source, "metadata": {}, **more}


def code(*outputs, source="show()", **more):
    return {"cell_type": "code", "source": source, "metadata": {}, "execution_count": 1, "outputs": outputs, **more}


def shown(**data):
    """An output, with `text_html` for `text/html`."""
    return {"output_type": "display_data", "data": {name.replace("_", "/", 1): each for name, each in data.items()}}


def printed(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": text}


def deck_of(link, *cells, **args):
    data = base64.b64encode(json.dumps({"cells": cells}).encode()).decode()
    return link.call("make_deck", path="talk.ipynb", data=data, **args)


def slides_of(link, deck):
    return link.call("list_slides", page=deck["pageId"])["slides"]


def layers(link, id, tag=None):
    """The records in a node, or those with a tag, by id."""
    document = link.stored.document
    return {each: document[each] for each in document.subtree(id) if tag in (None, document[each].get("tag"))}


def body_text(link, slide):
    """The words in a slide's slots."""
    return " ".join(each["text"] for id, each in layers(link, slide).items() if "~" not in id and "text" in each)


def number_on(link, slide):
    return next(each["text"] for each in layers(link, slide).values() if "attrs.data-slide-number" in each)
