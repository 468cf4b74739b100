"""Uploading, a bad file and saving, in a real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser import close, run_all

pytestmark = pytest.mark.browser

PETS = "legs,<b>coat</b>,pet\n" + "4,$$,yes\n4,$x$,no\n" * 3
