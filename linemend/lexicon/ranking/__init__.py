"""Orders a dictionary's terms for a query. Importing its modules needs the `lexicon` extra."""
