"""A simulation as data, for JSON and CSV."""

from collections.abc import Mapping
from pathlib import Path

from colt_calc.arithmetic.numerals import number_text
from colt_calc.simulation.claims import LimitClaim, RateClaim
from colt_calc.simulation.result import Simulation
from colt_calc.simulation.tally import Tally
from colt_calc.simulation.unseen import Trial
from colt_calc.simulation.verdict import Finding, rate_interval

_COLUMNS = (
    *("learner", "bound", "seed", "trials", "verdict"),
    *("m", "failures", "failure_rate", "limit", "worst", "measured_m", "interval"),
)


def simulation_data(result: Simulation) -> dict[str, object]:
    data: dict[str, object] = {
        "learner": result.learner,
        "bound": result.bound and result.bound.entry.id,
        "seed": result.seed,
        "trials": result.trials,
        "verdict": result.verdict,
        "m": result.m,
    }
    for kind in (RateClaim, LimitClaim):
        if finding := result.first(kind):
            data |= _numbers(finding)
    if result.find_m:
        m = result.need and result.need.m
        data |= {"measured_m": m, "measured_m_interval": None, "known_sizes": []}
    elif result.need:
        data["onset"] = {"m": result.need.m, "failure_rate": None}
    if result.need:
        data["curve"] = [_point(point) for point in result.need.points]
    if measured := result.measured:
        data["measured_m"] = measured.m
        data["measured_m_interval"] = [measured.low, measured.high]
        data["known_sizes"] = [size._asdict() for size in result.known_sizes]
    if onset := result.onset:
        data["onset"] = {"m": onset.m, "failure_rate": onset.level}
    if result.curve:
        data["curve"] = [
            {"m": at.m, "trials": at.trials, "failure_rate": at.rate, "interval": [at.low, at.high]}
            for at in result.curve
        ]
    return data | {
        **{fact.key: fact.value for fact in result.facts},
        "bound_value": result.bound and result.bound.value,
        "class": result.class_spec,
        "description": result.description,
        "options": {
            name.replace("-", "_"): str(value) if isinstance(value, Path) else value
            for name, value in result.options.items()
        },
        "claims": [_claim_data(finding) for finding in result.findings],
        "interrupted": result.interrupted,
    }


def _point(point: Trial) -> dict[str, object]:
    errors = point.errors
    return {
        "m": point.m,
        "trials": errors.trials,
        **rates(errors),
        "mean_error": errors.mean if errors.trials else None,
    }


def rates(tally: Tally) -> dict[str, object]:
    if not tally.trials:
        return {"failure_rate": None, "interval": None}
    return {"failure_rate": tally.failures / tally.trials, "interval": rate_interval(tally)}


def _claim_data(finding: Finding) -> dict[str, object]:
    tally = finding.tally
    return {
        "measure": finding.claim.measure,
        "verdict": finding.verdict,
        "reason": reason(finding),
        "trials": tally.trials,
        "failures": tally.failures,
        **_numbers(finding),
        "mean": tally.mean if tally.trials else None,
    }


def _numbers(finding: Finding) -> dict[str, object]:
    claim, tally = finding.claim, finding.tally
    if isinstance(claim, LimitClaim):
        if tally.closest is None:
            return {"limit": claim.limit, "worst": None}
        as_number = round if isinstance(claim.limit, int) else float
        return {"limit": as_number(tally.closest.limit), "worst": as_number(tally.closest.value)}
    return {
        "failures": tally.failures,
        **rates(tally),
        "claimed_rate": claim.rate,
        "trials_to_settle": finding.trials_to_settle,
    }


def record(data: Mapping[str, object]) -> dict[str, object]:
    shared = flat({key: data[key] for key in _COLUMNS if key in data})
    own = ("mean_error", "baseline_error") if "baseline_error" in data else ()
    return shared | {key: data[key] for key in own}


def flat(row: dict[str, object]) -> dict[str, object]:
    """Give each end of the interval a column."""
    record: dict[str, object] = {}
    for key, value in row.items():
        if isinstance(value, list | tuple):
            record[f"{key}_low"], record[f"{key}_high"] = value
        elif key == "interval":
            record["interval_low"] = record["interval_high"] = None
        else:
            record[key] = value
    return record


def reason(finding: Finding) -> str:
    claim, tally = finding.claim, finding.tally
    if claim.void:
        return claim.void
    if not tally.trials:
        return "no trial finished."
    if isinstance(claim, LimitClaim):
        side = "fell short of" if claim.forced else "went over"
        if not tally.failures:
            return f"no run {side} the limit on {claim.measure}."
        runs = "the run" if tally.trials == 1 else f"{tally.failures} of {tally.trials} runs"
        misprint = (
            " That refutes Goldman's chapter, which prints this bound for this learner. The "
            "theorem is for another learner, and stands."
        )
        return f"{runs} {side} the limit on {claim.measure}.{misprint if claim.misprinted else ''}"
    rate = number_text(claim.rate)
    if finding.verdict == "inconclusive":
        if finding.trials_to_settle:
            fix = f"At this rate about {finding.trials_to_settle} trials would settle it."
        else:
            fix = "At this rate no practical number of trials would settle it."
        return f"the interval includes {rate}. {fix}"
    found = "more than" if (finding.verdict == "confirmed") == claim.above else "at most"
    agreement = "as the bound says" if finding.verdict == "confirmed" else "against the bound"
    return f"the chance of {claim.event} is {found} {rate}, {agreement}."
