"""The commands: all of click, and all printing."""
