"""Write the manual's generated pages: python scripts/reference.py"""

import inspect
from pathlib import Path

from colt_calc.catalog import report as catalog
from colt_calc.registry.loading import load
from colt_calc.registry.model import Registry
from colt_calc.render import markup
from colt_calc.render.document import Report
from colt_calc.simulation.catalog import find_experiment, learner_names

DOCS = Path(__file__).resolve().parent.parent / "docs"
GENERATED = "<!-- Made by scripts/reference.py. Edit its sources, not this page. -->\n"


def _section(report: Report) -> str:
    """Return a report as Markdown, with its title as a third-level heading."""
    title, *lines = markup.markdown(report).strip().splitlines()
    body = ["#### " + line.lstrip("# ") if line.startswith("#") else line for line in lines]
    return "\n".join(["### " + title.lstrip("# "), *body]) + "\n"


def bounds_page(registry: Registry) -> str:
    parts = [GENERATED, "# The bounds\n", "`colt show ID` prints the same for one bound.\n"]
    for topic, entries in catalog.by_topic(registry.entries.values()).items():
        parts.append(f"## {topic}\n")
        parts += [_section(catalog.show_report(registry, entry)) for entry in entries]
    return "\n".join(parts)


def errata_page(registry: Registry) -> str:
    parts = [
        GENERATED,
        "# Errata in the two texts\n",
        "Where Goldman's chapter or the slides on Mitchell go wrong, and which bounds it touches.",
        "`tests/bounds/test_errata.py` recomputes the counterexamples.\n",
    ]
    for erratum in registry.errata.values():
        ids = [f"`{entry.id}`" for entry in registry.entries.values() if erratum in entry.errata]
        parts.append(_section(Report(erratum.title, catalog.erratum_blocks(erratum), {}))[1:])
        parts += [f"Bounds: {', '.join(ids)}.\n"] if ids else []
    return "\n".join(parts)


def experiments_page() -> str:
    parts = [
        GENERATED,
        "# The experiments\n",
        "[Simulation](simulation.md) has the verdicts and the shared options. "
        "`colt simulate LEARNER --help` explains each learner's own.\n",
        "![Failure rate of the tightest rectangle against the sample size](images/box.png)\n",
        "`colt simulate box --n 2 --mass 1 --bound scenario --find-m --plot box.png`\n",
    ]
    for name in learner_names():
        experiment = find_experiment(name)
        options = ", ".join(f"`--{option.name}`" for option in experiment.options)
        bounds = ", ".join(f"`{id}`" for id in experiment.bounds)
        story = inspect.getdoc(inspect.getmodule(experiment))
        parts += [f"## {name}\n", f"{story}\n", f"- Tests: {bounds}\n- Options: {options}\n"]
    return "\n".join(parts)


def pages() -> dict[Path, str]:
    registry = load()
    return {
        DOCS / "bounds.md": bounds_page(registry),
        DOCS / "errata.md": errata_page(registry),
        DOCS / "experiments.md": experiments_page(),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
