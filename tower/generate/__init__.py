"""Makes a tower with one solution. making.py has the stages, and docs/generating.md explains them."""
