"""Heartbreaker, by Adam R. Wood: a whole deck laid out under the rules of Rummy, Poker and Hearts."""
