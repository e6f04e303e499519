"""Registers the assets feature."""

from centina_lab.core.workspace.hooks import picture_loader
from centina_lab.features.assets import cropping, proportions, records, tools
from centina_lab.features.assets.resources import load_resource
from centina_lab.features.assets.sources import image_source
from centina_lab.plugins import resource_loader, tool_group, tool_keywords

tool_group("assets", "Images, fonts, icons, and export to code, PDF or a zip.")
resource_loader(load_resource)
picture_loader(image_source)

tool_keywords(
    add_font="typeface google custom",
    crop_image="photo picture trim cut zoom aspect",
    embed_images="offline",
    insert_icon="glyph symbol",
    list_fonts="typefaces",
    upload_asset="image logo",
)
