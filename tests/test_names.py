"""One name, one meaning."""

import ast
from collections import defaultdict

from support import ROOT


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path.relative_to(ROOT).as_posix())
    assert "Library" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
