"""Claims, labels, comparing two labels, final labels and twins."""
