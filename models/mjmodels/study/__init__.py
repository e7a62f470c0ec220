"""Studies: variants × seeds, trained in pairs and measured on tile sets held aside."""
