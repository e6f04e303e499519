"""Registers the feature for components in markup."""

from centina_lab.features.component_markup import tools
from centina_lab.features.component_markup.instance_tags import InstanceTags
from centina_lab.features.importer.hooks import markup_reader
from centina_lab.plugins import tool_keywords

markup_reader(InstanceTags)
tool_keywords(define_component="component props variants options slots kit design system")
