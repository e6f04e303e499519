"""Registers the core's own kinds, references and tools, in the same way as a feature registers its own."""

from centina_lab.core.components import fields as component_fields
from centina_lab.core.components import painting as component_painting
from centina_lab.core.components import references as component_references
from centina_lab.core.model import fields, targets
from centina_lab.core.tools import (
    arranging,
    batch,
    branches,
    component_pictures,
    components,
    documents,
    export,
    grouping,
    history,
    keywords,
    listing,
    measuring,
    nodes,
    pages,
    person,
    picture_formats,
    pictures,
    props,
    reading,
    runs,
    shared_styles,
    variable_names,
    variables,
    versions,
)
from centina_lab.core.variables import references as variable_references
