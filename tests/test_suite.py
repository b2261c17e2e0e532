"""Rules for the tests themselves."""

import re
from pathlib import Path

TESTS = Path(__file__).parent


def test_tests_share_code_only_through_helpers():
    from_elsewhere = re.compile(r"^\s*(?:from|import) (?:\.|tests\b(?!\.helpers\b)).*", re.M)
    found = [
        f"{path.relative_to(TESTS)}: {line}"
        for path in TESTS.rglob("*.py")
        for line in from_elsewhere.findall(path.read_text("utf-8"))
    ]
    assert found == []
