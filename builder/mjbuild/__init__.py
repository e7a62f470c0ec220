"""The `mjbuild` command and the build steps behind it."""
