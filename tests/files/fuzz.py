"""Fuzzes a reader: `pip install atheris`, then `python -m tests.files.fuzz READER [CPU_SECONDS]`.

Any exception but `InputError` is a fault, and so is an input that takes too long or too much memory. Each
is printed once, with its input, and the run goes on. test_fuzzing.py runs the same code with seeded edits.
"""

import os
import re
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path
from random import Random

MOST_SECONDS = 10  # of CPU time for one input, slowed as it is by atheris
MOST_BYTES = 3 << 30

_TOKEN = re.compile(r"(?<=[rc])\d+|[^\W\d]+|\d+|\s+|.")
_SPANS = (_TOKEN, _TOKEN, re.compile(r'"[^"\n]*"|\[[^\[\]]*\]|\w+'), re.compile(r".*\n"))
_ODDITIES = (
    *("", *" \n\t,.#:|?/~^vxoa0124²٣ßİﬁ♥↑"),
    *'-1 99 9999 1.5 1e999 nan [] {} [[]] "" true null \\u0000 \\ud800 \\n'.split(),  # noqa: SIM905
    *("9" * 30, "9" * 5000, "[" * 2000, "centre", "deck", "garden", "plain", "1979-05-27"),
)


def edited(text, random):
    """Replaces, adds or drops a token, a value or a line, so that most tries get past TOML and JSON."""
    spans = list(random.choice(_SPANS).finditer(text))
    if not spans:
        return text + random.choice(_ODDITIES)
    start, end = random.choice(spans).span()
    new = random.choice([random.choice(spans)[0], random.choice(_ODDITIES)])
    return text[:start] + new + text[random.choice([start, end, end, end]) :]


def is_accepted(read, text):
    from towerweave import InputError

    try:
        read(text)
    except InputError:
        return False
    except BaseException as error:
        error.add_note(f"The input: {text!r}")
        raise
    return True


class HangError(BaseException):
    """No reader catches it."""


class Run:
    """An input is a byte that picks a sample's reader, and then the text."""

    def __init__(self, samples, seconds):
        self._samples, self._end = samples, time.process_time() + seconds
        self._tries, self._accepted, self._faults = 0, 0, set()

    def mutated(self, data, most, seed):
        import atheris

        random = Random(seed)
        if not data or random.random() < 0.4:
            index = random.randrange(len(self._samples))
            data = bytes([index]) + os.fsencode(self._samples[index][0])
        if random.random() < 0.25:
            return data[:1] + atheris.Mutate(data[1:], most - 1)
        return (data[:1] + os.fsencode(edited(os.fsdecode(data[1:]), random)))[:most]

    def attempt(self, data):
        _, read = self._samples[sum(data[:1]) % len(self._samples)]
        self._tries += 1
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
            self._accepted += is_accepted(read, os.fsdecode(data[1:]))
        except (Exception, HangError) as error:
            last = traceback.extract_tb(error.__traceback__)[-1 - isinstance(error, HangError)]
            if (fault := (type(error), last.filename, last.lineno)) not in self._faults:
                self._faults.add(fault)
                traceback.print_exception(error, limit=-12, file=sys.stdout)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.process_time() > self._end:
            print(f"{self._tries} tries, {self._accepted} accepted, {len(self._faults)} faults", flush=True)
            os._exit(bool(self._faults))  # libFuzzer itself stops only by the wall clock


def _hang(*_):
    raise HangError


def main(name="", seconds="300"):
    import resource

    import atheris

    with atheris.instrument_imports(include=["towerweave"]):
        from tests.files.readers import readers

        known = readers(Path(tempfile.mkdtemp()))
        if name not in known:
            sys.exit(f"READER is one of: {' '.join(known)}")
        for text, read in known[name]:  # the late imports
            read(text)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGVTALRM, _hang)
    run = Run(known[name], float(seconds))
    flags = ["-max_len=30000", "-len_control=0", "-timeout=99999", "-report_slow_units=9999", "-verbosity=0"]
    atheris.Setup([sys.argv[0], *flags], run.attempt, custom_mutator=run.mutated)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
