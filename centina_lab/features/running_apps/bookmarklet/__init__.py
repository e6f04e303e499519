"""The bookmarklet, which copies a page in the person's own browser, and the paste of what it copied."""
