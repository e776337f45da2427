"""What makes the picture network: a painter of mazes, and the training. It is not installed."""
