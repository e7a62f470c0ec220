"""One module for each `mjbuild` command; each defines `command`."""
