"""A writer for each format that make-ppk.py and make-experiment.py do not cover."""
