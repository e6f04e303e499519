"""Takes a snapshot of a running page, and turns it into nodes through the importer."""
