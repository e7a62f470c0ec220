"""Gets a models folder from elsewhere."""
