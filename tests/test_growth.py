"""The growth benchmark takes minutes, but what makes it fail can be tried at once."""

import importlib

import pytest
from support import ROOT


@pytest.fixture
def growth(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    return importlib.import_module("benchmarks.growth")


def test_every_command_has_a_case_or_a_reason_to_have_none(growth, monkeypatch):
    assert growth.forgotten_commands() == []
    cases = [case for case in growth.CASES if case != "neighbours"]
    monkeypatch.setattr("benchmarks.growth_cases.CASES", cases)
    assert growth.forgotten_commands() == ["neighbours"]


def test_over_twelve_times_the_time_or_the_memory_fails(growth):
    costs = {"linear": (11.9, 11.9), "slow": (12.1, 1), "large": (1, 12.1)}
    rows = [(line, growth.Cost(1, 1), growth.Cost(*cost)) for line, cost in costs.items()]
    assert growth.print_table(rows, [2000, 20_000]) == ["slow", "large"]
