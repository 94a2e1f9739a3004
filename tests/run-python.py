#!/usr/bin/python3
"""Runs the unittest cases of one file, or those with WORD in their name, and reports them as TAP.

usage: run-python.py FILE [WORD]
"""
import contextlib
import sys
import traceback
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    count = 0

    def report(self, verdict, test, remark=""):
        self.count += 1
        print(f"{verdict} {self.count} {test.id().replace('#', '')}{remark}", flush=True)

    def addSuccess(self, test):
        self.report("ok", test)

    def addSkip(self, test, reason):
        self.report("ok", test, f" # SKIP {reason}")

    def addError(self, test, error):
        super().addError(test, error)
        self.report("not ok", test)
        print(f"{test.id()}:\n{''.join(traceback.format_exception(*error))}", file=sys.stderr)
        # Most tests have no evidence to keep, and the desktop may be gone already.
        with contextlib.suppress(Exception):
            print(test.keep_evidence(), file=sys.stderr)

    addFailure = addError

    def addSubTest(self, test, subtest, error):
        if error:
            self.addError(subtest, error)


def main(file, word=""):
    path = Path(file).resolve()
    sys.path[:0] = [str(path.parent), str(Path(__file__).resolve().parent / "gui")]
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*"]
    result = TapResult()
    loader.loadTestsFromName(path.stem).run(result)
    print(f"1..{result.count}")
    return 0 if result.count and result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
