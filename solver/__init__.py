"""Models of true-or-false decisions, the two engines that solve them, and the clock that stops both."""
