"""Runs the ```sh blocks of each page in order, in an empty folder.

A line must exit with 0, unless it ends in a comment such as `# exits with 1`. Lines that install or test the
project are left out.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.app.bundled import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^```sh\n(.*?)^```", re.MULTILINE | re.DOTALL)
# A whole command, with its here-document or its continued lines.
_COMMAND = re.compile(
    r"^(?:towerweave|echo|printf|cat|cp|mkdir|sed)\b(?:[^\n]*<<-? ?'?(\w+).*?^\1$|(?:\\\n|[^\n])*)",
    re.MULTILINE | re.DOTALL,
)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands_of(page):
    return [
        found[0] for block in _BLOCK.findall(page.read_text("utf-8")) for found in _COMMAND.finditer(block)
    ]


@pytest.mark.skipif(os.name != "posix", reason="the pages are written for a POSIX shell")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if commands_of(page)],
    ids=lambda page: page.name,
)
def test_the_commands_of_a_page_work(page, tmp_path):
    variables = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command in commands_of(page):
        line = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(line, cwd=tmp_path, env=variables, capture_output=True, text=True, timeout=300)
        stated = re.search(r"# exits with (\d+)$", command)
        assert done.returncode == (int(stated[1]) if stated else 0), f"{command}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_python_example_runs(capsys):
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("wrong-end deck")
