"""`python -m towerweave`."""

from towerweave.cli import main

main()
