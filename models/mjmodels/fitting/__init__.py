"""Fits what the reader does after the networks: the layout network and the calibrators."""
