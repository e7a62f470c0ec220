"""Synthetic scenes of legal hands on a table."""
