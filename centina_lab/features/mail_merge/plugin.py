"""Registers the mail merge feature."""

from centina_lab.features.mail_merge import downloads, tools
from centina_lab.plugins import tool_keywords

tool_keywords(export_rows="mail merge bulk batch certificates cards badges labels template csv each row personalise")
