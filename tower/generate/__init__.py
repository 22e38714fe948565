"""Makes a tower with one solution. stages.py has the stages, and docs/generating.md explains them."""
