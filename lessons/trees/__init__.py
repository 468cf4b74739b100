"""The textbook's tree: its nodes, its splits, growing, pruning and predicting."""
