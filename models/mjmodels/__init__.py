"""Networks, data, synthetic scenes, training and evaluation."""
