"""Which kind of number answers, and that nobody else's precision has a say."""

import math
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest
from flint import arb, ctx

import colt_calc
from colt_calc.arithmetic import balls
from colt_calc.arithmetic.certify import holds, whole
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.precision import precision


def test_each_route_is_really_taken(route, monkeypatch):
    enclosed, enclose = [], balls.enclose
    monkeypatch.setattr(balls, "enclose", lambda *given: enclosed.append(given) or enclose(*given))
    for _ in range(200):  # however long the process has run
        assert whole(parse("100*ln(2)"), "floor") == (69, 69)
        assert holds(parse("ln(2) < 0.7"))
    assert len(enclosed) == (0 if route == "intervals" else 400)


def test_a_second_thread_waits_its_turn():
    started = Event()

    def other():
        started.set()
        return balls.enclose(parse("ln(2)"), 64)

    with ThreadPoolExecutor(1) as pool:
        with precision(999):
            waiting = pool.submit(other)
            started.wait()
            with pytest.raises(TimeoutError):
                waiting.result(timeout=0.1)
        assert 50 < waiting.result().rel_accuracy_bits() <= 64


def test_threads_get_exact_answers_and_leave_the_precision_alone():
    def root(power):
        return whole(parse(f"sqrt(2*10^{power})"), "floor")

    powers, before, interval = list(range(40, 840, 2)), ctx.prec, sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(root, powers))
    finally:
        sys.setswitchinterval(interval)
    assert found == [(math.isqrt(2 * 10**power),) * 2 for power in powers]
    assert ctx.prec == before


@pytest.mark.parametrize("bits", [2, 53, 5000])
def test_the_callers_precision_has_no_say(bits):
    with ctx.workprec(bits):
        assert balls.magnitude(arb(1023)) == (10, 10)
        assert whole(parse("10^100000-1"), "floor")[0] == 10**100_000 - 1
        assert colt_calc.bound("holdout-exact", m=100, k=5).value == 0.102254
        assert ctx.prec == bits


def test_only_one_module_touches_the_precision():
    sources = Path(colt_calc.__file__).parent.rglob("*.py")
    touching = re.compile(r"from flint import .*\bctx\b|flint\.ctx")
    found = [path.name for path in sources if touching.search(path.read_text(encoding="utf-8"))]
    assert found == ["precision.py"]
