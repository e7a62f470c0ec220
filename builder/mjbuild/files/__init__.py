"""The cache, and reading and writing files safely."""
