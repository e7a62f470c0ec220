"""Reads photos with the app's own reader."""
