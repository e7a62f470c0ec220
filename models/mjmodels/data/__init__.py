"""Labelled photos, and the views that networks take of them."""
