"""Breaks the tower checker and each rule on purpose, and lists the breaks that no test notices.

    pip install cosmic-ray
    python -m tests.mutation FOLDER [SECONDS]

FOLDER gets a copy of the project and the results; run it again to go on. At each place where cosmic-ray has
mutations it takes one, by a fixed seed, and it also deletes each statement that adds a constraint or a fault.
"""

import ast
import json
import os
import re
import shutil
import signal
import sys
import time
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

ROOT = Path(__file__).parents[1]
STATING = re.compile(
    r".*(fault|constrain(?!_draft)|spell|position|unbroken|can_pass|runs?$|shape_of|border|crosses|crossings|region_visits|sides|segments).*"
)
TESTS = [
    "tests/tower/test_checking.py",
    "tests/tower/test_masyu.py",
    "tests/oracle/test_clues.py",
    "tests/oracle/test_agreement.py",
]
PATIENCE = 60  # seconds; a mutant that takes longer counts as noticed


def mutants(file):
    from cosmic_ray.ast import ast_nodes, get_ast_from_path
    from cosmic_ray.mutating import mutate_code
    from cosmic_ray.plugins import get_operator, operator_names

    code = file.read_text("utf-8")
    functions = [
        n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.FunctionDef) and STATING.match(n.name)
    ]
    lines = {n for each in functions for n in range(each.body[0].lineno, each.end_lineno + 1)}
    nodes, sites = list(ast_nodes(get_ast_from_path(file))), defaultdict(list)
    for name in sorted(operator_names()):
        if not get_operator(name).arguments() and not re.search(r"Bit|Shift|Pow|_Is|_Div|_UAdd|_USub", name):
            operator = get_operator(name)()
            for number, (start, _) in enumerate(
                at for node in nodes for at in operator.mutation_positions(node)
            ):
                sites[start].append((operator, number))
    for start in sorted(at for at in sites if at[0] in lines):
        yield start[0], mutate_code(code, *Random(str(start)).choice(sites[start]))
    for node in (node for each in functions for node in ast.walk(each) if isinstance(node, ast.Expr)):
        if not isinstance(node.value, ast.Constant):
            rows = code.splitlines(keepends=True)
            rows[node.lineno - 1 : node.end_lineno] = [" " * node.col_offset + "pass\n"]
            yield node.lineno, "".join(rows)


def copy_project(folder):
    places = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["package-dir"]
    for package, source in places.items():
        shutil.copytree(
            ROOT / source, folder / package.replace(".", "/"), ignore=shutil.ignore_patterns("*.pyc")
        )
    tower = folder / "towerweave/tower"
    files = [tower / "checker.py", tower / "regions.py", *sorted((tower / "rules").glob("*.py"))]
    found = [
        {"file": str(file), "line": line, "code": code} for file in files for line, code in mutants(file)
    ]
    Random(0).shuffle(found)
    (folder / "mutants.json").write_text(json.dumps(found), "utf-8")


def is_noticed(mutant):
    import pytest

    file = Path(mutant["file"])
    rule = file.stem.replace("_", "-")
    is_everywhere = rule in ("checker", "regions", "remaze", "slitherlink")
    original = file.read_bytes()
    try:
        file.write_text(mutant["code"], "utf-8")
        if not (child := os.fork()):
            signal.alarm(PATIENCE)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            only = [] if is_everywhere else ["-k", f"not oracle_s or {rule}"]
            os._exit(
                pytest.main([*TESTS, *only, "-x", "--assert=plain", "--tb=no", "-p", "no:cacheprovider"])
            )
        return os.waitpid(child, 0)[1] != 0
    finally:
        file.write_bytes(original)


def main(folder, seconds):
    if not folder.exists():
        copy_project(folder)
    for name in ("tests", "examples"):
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", folder)
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    for library in ("networkx", "ortools.sat.python.cp_model", "hypothesis", "pysat.solvers"):
        __import__(library)  # once, and not in each child
    from tests.oracle.cases import warm_up

    warm_up()
    found, deadline = json.loads(Path("mutants.json").read_text("utf-8")), time.monotonic() + seconds
    file = folder / "towerweave/tower/model/checker.py"
    if "noticed" not in found[0] and is_noticed({"file": file, "code": file.read_text("utf-8")}):
        sys.exit("the tests fail with no mutation")
    for mutant in found:
        if "noticed" not in mutant and time.monotonic() < deadline:
            mutant["noticed"] = is_noticed(mutant)
            Path("mutants.json").write_text(json.dumps(found), "utf-8")
    for mutant in sorted(found, key=lambda each: (each["file"], each["line"])):
        if mutant.get("noticed") is False:
            line = mutant["code"].splitlines()[mutant["line"] - 1].strip()
            print(f"{Path(mutant['file']).name}:{mutant['line']}: {line}")
    print(Counter({True: "noticed", False: "missed", None: "not run"}[each.get("noticed")] for each in found))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), float(sys.argv[2]) if sys.argv[2:] else float("inf"))
