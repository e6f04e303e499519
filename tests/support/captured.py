"""Finds the nodes of a captured page by what a test knows of them."""


def by_words(link, words):
    """The id of the one text node with these words."""
    [id] = [id for id, record in link.records().items() if record.get("text") == words]
    return id


def parent_of(link, words):
    return link.records()[by_words(link, words)]["place"][0]


def texts(link):
    """The words of the design, in order."""
    return [each["text"] for each in link.call("find_nodes", type="text")["nodes"]]


def change_lines(link, **args):
    """The lines of get_visual_changes that have something on them, without its title."""
    return [line for line in link.call("get_visual_changes", **args).splitlines()[1:] if line]
