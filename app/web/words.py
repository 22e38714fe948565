"""Every word that a player reads on a web page, apart from the puzzle's own. `{name}` is filled in there."""

WORDS = {
    # The 3D view
    "scene": "The puzzle in 3D. The arrow keys turn it.",
    "sceneHelp": "Drag to turn. Scroll or pinch to zoom. Shift-drag or two fingers to slide.",
    "seeAll": "See it all",
    "walk": "Walk the path",
    "noScene": "This browser cannot draw in 3D, as WebGL 2 is missing or turned off.",
    "lostScene": "The 3D view has lost its graphics card, and is waiting for it.",
    "assembly": "How it stands, from the top",
    "colours": "Colours",
    # The page
    "noScript": (
        "This page needs JavaScript. On a computer, open the file in a browser. A phone needs a web address: "
        "ask whoever sent you the file to put it on a web site, and to send you the link."
    ),
    "closedRule": "The setter has held a rule back. Open it when you are told to, or are stuck.",
    "openRule": "Open the held-back rule",
    "hintsNeedRule": "The hints use a rule that has been held back. Open it first, under Rules.",
    "board": "Board",
    "space": "3D",
    "rules": "Rules",
    "facts": "Facts",
    "hints": "Hints",
    "game": "Game",
    "undo": "Undo",
    "redo": "Redo",
    "zoomIn": "Zoom in",
    "zoomOut": "Zoom out",
    "howTo": "How to play",
    "solved": "Solved!",
    "notYet": "The path reaches the summit, but the puzzle is not solved yet.",
    "needsBranches": "The path reaches the summit. The garden's dead ends are still to draw, with Branch.",
    "rightParts": "Right so far: {parts}",
    # Trials
    "trial": "Trial",
    "trialOn": "Trial marks are blue.",
    "keep": "Keep",
    "discard": "Throw away",
    # Saving
    "save": "Save to a file",
    "open": "Open a file",
    "restart": "Start again",
    "restarted": "The board is clear. Undo brings your work back.",
    "kept": "Your work stays in this browser. Save it to go on elsewhere, or to send it to the setter.",
    "notKept": "This browser will not keep your work. Save it to a file before you leave.",
    "opened": "Opened {name}. Undo brings back what was here.",
    "damaged": "{name} is damaged, or is no saved game. Your work is as it was.",
    "otherPuzzle": "{name} is a game of another puzzle or version: {title}. Your work is as it was.",
    "newerGame": "{name} was saved by a newer page. Your work is as it was.",
    "earlierGames": "Games that you have set aside",
    "bringBack": "Bring back the game of {time}",
    "time": "Where the time went",
    "minutes": "{minutes} min {seconds} s",
    # Hints
    "hintsWarning": "This page holds the answer, so that it can give hints.",
    "hint": "Give me a hint",
    "moreHint": "Tell me more",
    "nextHint": "The next hint",
    "mistakeTruth": "You have judged fact {cell} of {name} wrongly.",
    "noHint": "There is nothing more to tell.",
    "mistake": "Something that you have marked or locked is wrong.",
    "mistakeOn": "Look at {name}.",
    "mistakeAt": "What you have marked between {from} and {to} does not hold.",
    "mistakeStanding": "{name} is not placed rightly.",
    # A tower
    "towerBoard": "The tower, unrolled. The arrow keys move, and draw with Shift.",
    "move": "Move",
    "path": "Path",
    "cross": "Cross",
    "arrow": "Arrow",
    "branch": "Branch",
    "letter": "Letter",
    "colour": "Colour",
    "colourNumber": "Colour {number}",
    "grip": "Move {name}: drag, or use the arrow keys",
    "turnView": "Turn the whole tower: drag, or use the arrow keys",
    "flip": "Flip {name}",
    "lock": "Lock {name}: I am sure how it stands",
    "isLocked": "{name} is locked.",
    "isGiven": "The puzzle fixes that.",
    "flipped": "flipped",
    "rotation": "rotation {rotation}",
    "theAssembly": "the assembly",
    "towerHelp": (
        "Drag from cell to cell to draw, and again to erase. "
        "Tap between two cells, or right-click, for a cross.\n"
        "The board repeats left and right, so draw straight over the seam, and on to the next layer. "
        "The deck's whole top edge is its centre.\n"
        "Drag a floor by its grip, or anywhere with Move, to slide it round or restack it. Lock a floor once "
        "you are sure of it: only then do hints and the setter's check count how it stands.\n"
        "Scroll with two fingers, or at the right edge. Pinch to zoom.\n"
        "Keys: arrows move, Shift and arrows draw, Space taps, a letter writes it, 1 to 7 choose a tool, "
        "Ctrl+Z and Ctrl+Y undo and redo. On a grip: arrows move the floor."
    ),
    # A weave
    "weaveBoard": "The weave. The arrow keys pick a crossing, and move its strips with Shift.",
    "row": "Row {name}",
    "column": "Column {name}",
    "theRows": "the rows",
    "theColumns": "the columns",
    "theTops": "what lies on top",
    "true": "True",
    "false": "False",
    "onTop": "On top",
    "reverse": "Reverse {name}",
    "earlier": "Move {name} back",
    "later": "Move {name} on",
    "lockStrip": "Lock {name}: I am sure of its place",
    "reaches": "✓ {start} reaches {end}.",
    "misses": "{start} reaches {end}, and should reach {other}.",
    "weaveHelp": (
        "Drag up or down to move a row, and sideways to move a column.\n"
        "Tap a crossing to put the other strip on top, and to read its two facts. A fact that you mark "
        "true comes to the top by itself, and one marked false goes under.\n"
        "Lock a strip once you are sure of it: only then does the setter's check count its place.\n"
        "Keys: arrows pick a crossing, Shift and arrows move its strips, Space swaps what is on top, "
        "Ctrl+Z and Ctrl+Y undo and redo."
    ),
}
