"""Split, freeze, export and verify."""
