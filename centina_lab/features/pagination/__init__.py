"""Reports: frames whose content continues on further pages of a PDF."""
