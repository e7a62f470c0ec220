"""Measures a reader: whole hands, crops, stressed photos and clips."""
