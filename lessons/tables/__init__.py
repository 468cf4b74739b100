"""Tables to learn from: the bundled ones, and a learner's own."""
