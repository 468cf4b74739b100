"""Values in, SVG, HTML or words out. Nothing here keeps state or knows of widgets."""
