"""Writes slides as a .pptx file. Only these modules need python-pptx, which is optional."""
