"""Classes that the user types as a formula."""
