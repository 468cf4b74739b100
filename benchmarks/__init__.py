"""Every speed target, measured side by side in one run: `python start.py benchmark`."""
