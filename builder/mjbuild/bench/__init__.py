"""Benchmarks. Each compares two things in one run."""
