"""No sentence of a suite may be one that a model was trained, calibrated or prompted with.

The overlaps in `known_leaks.yaml` are in the shipped weights. An entry may go only when its
line has left the corpus and the weights were trained again. `*_tuning` suites may overlap freely.
"""

import csv
import json
import re
from functools import cache
from pathlib import Path

import yaml

from installed import ROOT, outside_data
from saycan_planner.bench.introplan import read_scenarios
from saycan_planner.dialogue.reading.loading import PROMPT_EXAMPLES
from saycan_planner.training.language.batches import BatchGenerator

KNOWN = yaml.safe_load(Path(__file__).with_name("known_leaks.yaml").read_text("utf-8"))
SHIPPED_ADAPTER_STEPS = 400
ASKED_KEYS = ("instruction", "question", "goal", "INPUT", "Query")


def words(text):
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold())))


def texts_in(value):
    """Every text, whatever its key, so that a new kind of example is covered too."""
    if isinstance(value, str):
        yield value
        yield from (line.split(" => ")[0] for line in value.splitlines() if " => " in line)
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


def loaded(file):
    return yaml.load(file.read_text("utf-8"), yaml.CBaseLoader)


@cache
def corpora():
    found = {}
    for file in (ROOT / "training_data").rglob("*.*"):
        name = file.relative_to(ROOT / "training_data").parts[0].removesuffix(".yaml")
        found.setdefault(name, []).extend(texts_in(loaded(file)))
    lessons, steps = BatchGenerator(seed=0), range(1, SHIPPED_ADAPTER_STEPS + 1)
    found["adapter"] = [request.text for n in steps for _, _, request in lessons.requests(n)]
    found["triage prompts"] = texts_in(loaded(ROOT / "saycan_planner/dialogue/examples.yaml"))
    found["reader prompts"] = texts_in(loaded(PROMPT_EXAMPLES))
    found["skill prompts"] = [
        example["request"]
        for file in ROOT.glob("config/skills/*.yaml")
        for room in loaded(file).get("rooms", ())
        for example in room["examples"]
    ]
    return {name: set(map(words, texts)) for name, texts in found.items()}


def sentences_of(suite):
    if suite.suffix == ".yaml":
        return loaded(suite).get("requests", ())
    if suite.suffix == ".txt":
        return [scenario.task for scenario in read_scenarios(suite)]
    lines = suite.read_text("utf-8").splitlines()
    rows = (
        csv.DictReader(lines, delimiter="\t") if suite.suffix == ".tsv" else map(json.loads, lines)
    )
    asked = [row[key] for row in rows for key in ASKED_KEYS if isinstance(row.get(key), str)]
    assert asked, suite
    return asked


def leaks_of(suites):
    """The shared sentences, by suite and corpus."""
    leaks = {}
    for suite in (suite for suite in suites if not suite.stem.endswith("_tuning")):
        asked = set(map(words, sentences_of(suite))) - {""}
        for name, corpus in corpora().items():
            if shared := asked & corpus:
                leaks.setdefault(suite.name, {})[name] = sorted(shared)
    return leaks


def test_the_shipped_suites_have_only_the_known_leaks():
    assert leaks_of(ROOT.glob("benchmarks/*.*")) == KNOWN["shipped"]


def test_the_outside_suites_have_only_the_known_leaks():
    suites = [*outside_data("saycan/**/*.*"), *outside_data("clarify/**/*.*")]
    suites += outside_data("service/*.jsonl")
    assert leaks_of(suite for suite in suites if suite.suffix != ".md") == KNOWN["outside"]


def test_a_sentence_of_any_corpus_is_found_in_other_letters_and_punctuation(tmp_path):
    longest = {name: max(sorted(corpus), key=len) for name, corpus in corpora().items()}
    rows = [{"instruction": text.upper().replace(" ", ", ") + "?"} for text in longest.values()]
    (suite := tmp_path / "new.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = leaks_of([suite])["new.jsonl"]
    assert {name: text for name, text in longest.items() if text in found[name]} == longest
    assert longest.keys() >= {"triage", "experts", "calibration", "phrasing", "vocabulary"}
