"""Adds the cost of the compiled networks to a study's results."""
