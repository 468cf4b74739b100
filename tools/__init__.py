"""For contributors: refreshing saved outputs, and driving a real JupyterLab."""
