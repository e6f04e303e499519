"""One file for each row of a table, from a frame as the template."""
