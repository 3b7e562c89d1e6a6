"""Fits the weights by which a lexicon ranks. It needs the `lexicon` extra, which brings torch and scikit-learn."""
