"""Measures Deviate against its targets. Each module in `parts` gives its method in its docstring."""
