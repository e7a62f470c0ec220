"""Assembles the static site."""
