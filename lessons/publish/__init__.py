"""The files that a teacher hands out: worksheets, student notebooks, slides and pages."""
