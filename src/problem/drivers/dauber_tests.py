"""Runs one file of pytest or unittest tests. Each result is written as TAP at once, so a crash loses none."""

from __future__ import annotations

import os
import sys
import unittest
from typing import Any

FOLDER = os.path.dirname(os.path.abspath(__file__))
# A test may change the working folder.
REPORT = os.path.abspath("dauber-report.tap")


def write_result(name: str, failure: str | None, skipped: bool = False) -> None:
    name = " ".join(name.replace("#", "\\#").split())
    lines = [f"{'ok' if failure is None else 'not ok'} - {name}{' # SKIP' if skipped else ''}\n"]
    lines += [f"# {line}\n" for line in (failure or "").replace(FOLDER + os.sep, "").splitlines()]
    # Not `open`, which a test may have replaced with a mock.
    file = os.open(REPORT, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    os.write(file, "".join(lines).encode(errors="backslashreplace"))
    os.close(file)


class PytestPlugin:
    def __init__(self) -> None:
        self.failure: str | None = None
        self.skipped = False

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            print(report.longreprtext, file=sys.__stderr__)

    def pytest_runtest_logreport(self, report: Any) -> None:
        self.skipped |= report.skipped
        if report.failed and self.failure is None:
            self.failure = report.longreprtext

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        write_result(nodeid.split("::", 1)[1].replace("::", "/"), self.failure, self.skipped)
        self.failure, self.skipped = None, False


class UnittestResult(unittest.TestResult):
    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        self.before = len(self.errors), len(self.failures), len(self.skipped), len(self.unexpectedSuccesses)

    def stopTest(self, test: unittest.TestCase) -> None:
        super().stopTest(test)
        errors, failures, skipped, lucky = self.before
        texts = [text for _, text in self.errors[errors:] + self.failures[failures:]]
        texts += ["It was expected to fail."] * len(self.unexpectedSuccesses[lucky:])
        write_result("/".join(test.id().split(".")[-2:]), texts[0] if texts else None, len(self.skipped) > skipped)


def run_unittest(file: str) -> int:
    result = UnittestResult()
    result.buffer = True
    module = __import__(file.removesuffix(".py"))
    unittest.defaultTestLoader.loadTestsFromModule(module).run(result)
    # An error in setUpClass belongs to no test.
    outside = [text for test, text in result.errors if not isinstance(test, unittest.TestCase)]
    print(*outside, sep="", end="", file=sys.stderr)
    return 1 if outside else 0


def run_pytest(file: str) -> int:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    import pytest

    flags = ["-q", "--tb=short", "-p", "no:cacheprovider", "-c", os.devnull]
    flags += ["--rootdir", FOLDER, "--confcutdir", FOLDER]
    return int(pytest.main([*flags, os.path.join(FOLDER, file)], plugins=[PytestPlugin()]))


if __name__ == "__main__":
    sys.exit(run_pytest(sys.argv[2]) if sys.argv[1] == "pytest" else run_unittest(sys.argv[2]))
