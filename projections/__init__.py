"""What the events mean: pure folds and the judge. Nothing here reads a clock or rolls a die."""

from projections.auditing import audit
from projections.findings import Finding, Position, Severity
from projections.registry import register
from projections.state import NationState, Production, State, TerritoryState, replay, state_at

__all__ = [
    "Finding",
    "NationState",
    "Position",
    "Production",
    "Severity",
    "State",
    "TerritoryState",
    "audit",
    "register",
    "replay",
    "state_at",
]
