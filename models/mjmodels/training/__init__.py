"""Training: banks of pictures, augmentation, losses and the loop."""
