"""Checking a learner's answers, and making worksheets."""
