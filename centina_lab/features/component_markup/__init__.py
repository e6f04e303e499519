"""Components in markup: defining one with its props and slots, and making instances with `x-` tags."""
