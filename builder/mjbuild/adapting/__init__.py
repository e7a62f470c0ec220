"""What `mjbuild adapt` does around `mjmodels.adapt`: processes, export, measuring and writing."""
