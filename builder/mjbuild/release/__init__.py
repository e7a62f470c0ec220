"""`mjbuild release`: from the data folder and a plan to a measured models folder."""
