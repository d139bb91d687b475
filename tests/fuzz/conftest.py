# The search for doctests would import the fuzzers, and so need atheris.
collect_ignore_glob = ["*.py"]
