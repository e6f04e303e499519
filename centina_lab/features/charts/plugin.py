"""Registers the charts feature."""

from centina_lab.features.charts import formula_tool, tools
from centina_lab.plugins import tool_group, tool_keywords

tool_group("charts", "Formulas in LaTeX, and the look of charts that a notebook placed.")

tool_keywords(write_formula="latex math equation tex", update_chart="plot figure theme colours recolour redraw")
