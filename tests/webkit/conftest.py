# The search for doctests would import these, and they need selenium.
collect_ignore = ["browser.py", "visitor.py"]
