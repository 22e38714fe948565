"""Small puzzles that between them have every rule and every awkward shape. They need no solution."""

# Five around, with a floor of each rule, three of them one cell high.
ODD = """
kind = "tower"
[garden]
rule = "remaze"
entrance = 2
grid = '''
o . # x .
. . o . . x . . . .
'''
[[floor]]
rule = "kaisu"
grid = '''
. o . . .
. . . # o
'''
regions = '''
a a b b a
c a a b b
'''
[[floor]]
rule = "meandering-words"
words = ["MOAT", "BRIG"]
grid = "B . M G ."
[[floor]]
rule = "elbschiffer"
grid = "x . + . ."
[[floor]]
rule = "icebarn"
grid = '''
~>v . ~ # <
. . ~ . ~^
'''
[[floor]]
rule = "silo"
grid = '''
S . . O .
. L . . I
'''
[[floor]]
rule = "oriental-house"
grid = "^ . > . v"
regions = "a a b b a"
[deck]
rule = "slitherlink"
grid = '''
. 2 . . 3
1 . 0 . .
'''
"""

NARROW = """
kind = "tower"
flips = false
[garden]
rule = "plain"
entrance = 1
grid = ". . . ."
[[floor]]
name = "../up"
rule = "plain"
grid = ". . # ."
[[floor]]
name = "Joint Ring"
rule = "plain"
grid = '''
. . . .
. . . .
'''
[deck]
rule = "plain"
grid = ". . . ."
"""

IRREGULAR = """
kind = "tower"
[garden]
rule = "remaze"
entrance = 3
grid = '''
o . . . # .
. . . . x . . . . . . .
'''
shapes = '''
a a . . . .
. . a . . b b b . . . .
'''
[[floor]]
rule = "plain"
grid = ". . . . . ."
[deck]
rule = "slitherlink"
grid = '''
2 . .
. 1 . . 3 .
'''
shapes = '''
a . .
a . b b . .
'''
"""

WEAVE = """
kind = "weave"
top = ["Ada", "Björn", "Cy"]
left = ["Di", "Ed", "Flo"]
[[meeting]]
people = ["Ada", "Di"]
[[meeting]]
people = ["Björn", "Ed"]
[[meeting]]
people = ["Cy", "Flo"]
""" + "".join(
    f'[[{kind}]]\nname = "{name}"\ncells = [\n'
    f'{{ tile = "/", truth = {truth}, year = 1900, text = "Ice" }},\n'
    f'{{ tile = "+", truth = {lie}, year = 1801 }},\n'
    f"{{ tile = '\\', truth = {truth}, year = 8 }},\n]\n"
    for kind, name, truth, lie in [
        ("row", "a", "true", "false"),
        ("row", "b", "false", "true"),
        ("row", "c", "true", "false"),
        ("column", "x", "false", "true"),
        ("column", "y", "true", "false"),
        ("column", "z", "false", "true"),
    ]
)
