"""Runs the corpus, on any interpreter and with any kernels."""
