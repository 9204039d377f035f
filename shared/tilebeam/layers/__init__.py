"""Where it is drawn: the things that a scene stacks."""
