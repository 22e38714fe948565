"""What a tower is: its layers and their rules, its assembly, facts about its solution, and the checker."""
