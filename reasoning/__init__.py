"""What follows from clues and facts: verdict, forced facts, conflict, next step. It knows no puzzle."""
