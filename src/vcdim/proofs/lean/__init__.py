"""A computed dimension as a Lean theorem."""
