"""Trees with people, free text and many arguments, and under a scene's rules."""

from types import SimpleNamespace

import pytest

from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.language.scorer import Completion
from saycan_planner.report.log_writer import RunLog
from saycan_planner.trees.checking import problems_in
from saycan_planner.trees.estimate import estimate
from saycan_planner.trees.generation.builder import TreeStyle
from saycan_planner.trees.generation.drafting import draft_tree
from saycan_planner.trees.generation.from_run import read_record, tree_of
from saycan_planner.trees.rates import Rates, measure_outcomes
from saycan_planner.trees.reading import document_from
from saycan_planner.trees.registry import registry_of
from saycan_planner.trees.rules import read_rules
from saycan_planner.trees.running import servers_of
from saycan_planner.trees.writing import xml_of
from scripted import LiteralReader, TableMatcher, Talk
from scripted_trees import generate

PEOPLE = [{"name": "Ana", "at": "desk"}, {"name": "Bo", "at": "shelf"}]
ERRANDS = (
    "task: tell Bo | says {Lunch}, at one; move the pen | to Ana; guide Ana | to the bin; "
    "go the bin; follow Bo"
)
SKILLS = """
extends: mobile_manipulator
skills:
  handover: {text: wave, server: wave}
  label:
    text: "label the {object} for {person} as {text}"
    arguments: {object: object, person: person, text: text}
    requires: [robot.holding == object]
    effects: [object.labelled = true]
    server: label
goals:
  pair:
    text: "{one} and {other} to {place}"
    arguments: {one: object, other: object, place: place}
    holds: [one.at == place, other.at == place]
"""
HANDBOOK = """
tasks:
  post:
    text: sort the post
    unknowns: {who: {ask: "For whom?", options: [ana, bo]}}
    parts:
      - do: label the pen for $who as Very Urgent
      - goal: pen and cup to bin
      - do: "tell $who : it is in the bin"
"""


@pytest.fixture
def office(room):
    return lambda *more, **keys: room("pen@shelf", "cup@desk", *more, **{"people": PEOPLE} | keys)


@pytest.fixture
def posting(office, tmp_path):
    (tmp_path / "skills.yaml").write_text(SKILLS)
    (tmp_path / "book.yaml").write_text(HANDBOOK)
    files = {"skills": str(tmp_path / "skills.yaml"), "handbook": str(tmp_path / "book.yaml")}
    return lambda **keys: office(**files, **keys)


def logged(scene, said, folder):
    log = RunLog(folder)
    log.started(said)
    log.finished(line := Talk(scene)(said, listeners=[log]))
    return line


def under_rules(scene, matches=()):
    read_rules(belief := Belief(scene), LiteralReader(), TableMatcher(dict(matches)))
    return belief


def test_a_run_with_people_is_saved_estimated_and_replayed(office, play, tmp_path):
    scene = office()
    registry, first = registry_of(scene), logged(scene, ERRANDS, tmp_path)
    tree = tree_of(read_record(tmp_path), scene, registry, TreeStyle())
    line, stage = play(xml_of(tree, registry.models), scene, replan=False)
    assert (line["outcome"], line["steps"]) == ("done", first["steps"])
    assert line["said"] == [{"to": "Bo", "text": "{Lunch}, at one"}]
    assert "say" not in [step.call.skill for step in stage.sent]
    assert servers_of(tree, registry) == {"navigate", "pick", "place", "guide", "follow"}
    assert [part.name for part in tree.children][:2] == ["tell Bo: {Lunch}, at one", "pen to Ana"]
    rates = Rates({"guide": 0.5}, measure_outcomes([tmp_path]), registry)
    assert estimate(tree, rates, registry.calls_staff).success == pytest.approx(1 - 0.5**3)
    assert generate(ERRANDS, scene).tree.children == tree.children


def test_replanning_reaches_a_person_and_never_skips_guiding_one(office, play):
    tree = generate("task: tell Bo | says hello", office()).tree
    line, _ = play(tree, office(people=[{"name": "Bo", "at": "bin"}]))
    assert (line["outcome"], line["replans"], len(line["said"])) == ("done", 1, 1)
    steps = '<Guide person="Ana" place="bin"/><VisitReached place="bin"/>'
    xml = f"<Fallback><Sequence>{steps}</Sequence><InformStaffProblem/></Fallback>"
    assert play(xml, office())[0]["outcome"] == "staff_called"


def test_a_take_back_node_asks_for_the_thing(office, play):
    both = 'object="cup" person="ana"/>'
    xml = f'<Sequence><Pick object="cup"/><HandOver {both}<TakeBack {both}</Sequence>'
    line, stage = play(xml, office(at="desk"))
    assert (line["outcome"], stage.world.truth()["holding"]) == ("done", "cup")


def test_a_handbook_task_may_have_text_and_three_arguments(posting, play):
    made = generate("task: do sort | on the post", posting(), "bo")
    line, stage = play(xml_of(made.tree, {}), posting(), replan=False)
    assert "label the pen for Bo as Very Urgent" in [step["text"] for step in line["steps"]]
    assert stage.at("bin") == ["cup", "pen"]
    assert line["said"] == [{"to": "Bo", "text": "it is in the bin"}]


@pytest.mark.parametrize(
    ("xml", "problem"),
    [
        ("<Handover/>", ""),
        ('<Say person="user" text="hello"/>', ""),
        ('<Say person="Ana" text=" "/>', "the port 'text' is missing"),
        ('<Follow person="Anna"/>', "did you mean 'ana'"),
        ('<PairReached one="pen" other="pen" place="bin"/>', "does not apply"),
    ],
)
def test_the_new_kinds_of_port_are_checked(posting, xml, problem):
    found = problems_in(document_from(xml).tree(), registry_of(posting()))
    assert [problem in each.reason for each in found] == [True] * bool(problem)


def test_a_draft_must_say_what_was_asked(office):
    ours = generate("task: tell Bo | says hello", scene := office()).tree
    good = xml_of(ours, {})

    def drafted(text):
        writer = SimpleNamespace(complete=lambda *_: Completion(text))
        return draft_tree(writer, "wish", ours, scene, registry_of(scene))

    assert drafted(good)
    assert not drafted(good.replace("hello", "goodbye"))


@pytest.mark.parametrize("words", ["the mug [green]", "a mug [at the shelf]"])
def test_a_tree_cannot_hold_one_of_several_namesakes(office, tmp_path, words):
    colours = {"desk": "white", "shelf": "green"}
    scene = office(*((f"mug@{at}", {"properties": {"colour": c}}) for at, c in colours.items()))
    with pytest.raises(RequestEndedError, match="a particular mug"):
        generate(said := f"task: move {words} | to me", scene)
    assert logged(scene, said, tmp_path)["outcome"] == "done"
    with pytest.raises(InputError, match="a particular mug"):
        tree_of(read_record(tmp_path), scene, registry_of(scene), TreeStyle())
    assert generate("task: move the pen [at the shelf] | to me; move all mugs | to me", scene)


def test_an_answered_question_is_not_saved(office, tmp_path):
    assert logged(office(), "question: where the pen", tmp_path)["outcome"] == "done"
    with pytest.raises(InputError, match="a question, not a task"):
        read_record(tmp_path)


@pytest.mark.parametrize(
    "keys",
    [
        {"rules": ["never move the pen | to Ana"]},
        {"people": [{"name": "Ana", "at": "desk", "properties": {"allergy": "ink"}}]},
    ],
)
def test_a_tree_keeps_the_rules_and_does_not_start_before_they_are_read(office, play, keys):
    tree, scene = generate("task: move the pen | to Ana", office()).tree, office(**keys)
    line, stage = play(tree, scene)
    assert (line["outcome"], stage.sent) == ("refused", [])
    line, stage = play(tree, scene, belief=under_rules(scene, {"with ink: pen": 1.0}))
    assert (line["outcome"], stage.at("Ana"), stage.at("desk")) == ("staff_called", [], ["cup"])
    assert "a rule forbids it" in line["message"]


@pytest.mark.parametrize("rule", ["never go the bin", "never tell Bo"])
def test_no_tree_is_made_against_a_rule(posting, play, rule):
    scene = posting(rules=[rule])
    with pytest.raises(RequestEndedError, match=f"a rule forbids it: '{rule}'") as error:
        generate("task: do sort | on the post", scene, "bo")
    assert error.value.code in (Code.REFUSED, Code.INFEASIBLE)
    tree = generate("task: move the pen | to me", scene).tree
    assert play(tree, scene, belief=under_rules(scene))[0]["outcome"] == "done"
