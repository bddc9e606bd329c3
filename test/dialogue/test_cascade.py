from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saycan_planner.bench.cascade import QuestionCase, score_lines
from saycan_planner.core.conversation import Question
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import shipped_path
from saycan_planner.core.handbook import Expert
from saycan_planner.core.scene import load_scene
from saycan_planner.core.skills import load_skills
from saycan_planner.dialogue.cascade import Cascade
from saycan_planner.dialogue.experts import EVERYDAY_KNOWLEDGE, Panel
from saycan_planner.dialogue.learned_support import LearnedSupport
from saycan_planner.dialogue.probe import EXPERTS, load_probe, save_probe
from saycan_planner.dialogue.support import passages
from saycan_planner.language.hidden_states import StateReader
from saycan_planner.robot.profile import load_robot
from saycan_planner.training.language.experts import encode_notes, labelled_notes_of, read_settings
from saycan_planner.training.language.triage import fit_probe, probe_config


class Letters:
    """A question is a letter, and an expert knows those in its notes."""

    bar = 0.5

    def __init__(self):
        self.answered = []

    def chances(self, notes, request, questions):
        return [float(question in notes) for question in questions]

    def answer(self, notes, question):
        self.answered.append(question.text)
        return notes


@given(st.lists(st.text("abcde"), max_size=4), st.text("abcdef"))
def test_the_questions_are_partitioned_in_cascade_order(knowledge, letters):
    experts, parts = [Expert(name=f"e{n}", knowledge=k) for n, k in enumerate(knowledge)], Letters()
    exchanges = Cascade(parts, parts).consult(experts, "", [*map(Question, letters)])
    assert [each.answered_by for each in exchanges] == [
        next((e.name for e in experts if letter in e.knowledge), "human") for letter in letters
    ]
    assert len(parts.answered) == len(set(parts.answered))


def test_an_answer_needs_a_sentence_that_bears_on_the_question():
    class Hasty(Letters):
        def chances(self, notes, request, questions):
            return [float(q in notes or notes.count(".") > 1) for q in questions]

    parts, cook = Hasty(), Expert(name="cook", knowledge="Ice is here. Salt is there. Stir.")
    exchanges = Cascade(parts, parts).consult([cook], "", [Question("Salt"), Question("Rum")])
    assert [each.answered_by for each in exchanges] == ["cook", "human"]


def test_common_sense_must_be_surer_and_does_not_guess_what_a_request_meant():
    class Opinionated(Letters):
        def chances(self, notes, request, questions):
            return [float(question) for question in questions]

    cascade, questions = Cascade(Opinionated(), Opinionated()), [Question("0.6"), Question("0.9")]
    common = Expert(name="commonsense", knowledge=EVERYDAY_KNOWLEDGE)
    answers = cascade.consult([common], "", questions)
    assert [each.answered_by for each in answers] == ["human", "commonsense"]
    assert cascade.clarify([common], "", questions[1]).answered_by == "human"
    cook = Expert(name="cook", knowledge="Salt.")
    assert cascade.clarify([common, cook], "", questions[0]).answered_by == "cook"


@given(st.integers(1, 60))
def test_passages_lose_no_sentence(count):
    knowledge = " ".join(f"Fact {number}." for number in range(count))
    assert " ".join(passages(knowledge)) == knowledge
    assert max(passage.count(".") for passage in passages(knowledge)) <= 12


def test_the_robot_expert_knows_the_real_profile_and_skills(tmp_path):
    scene, tiago = load_scene("bar"), load_robot("tiago")
    skills = load_skills(scene.skills)
    experts = Panel("auto", tiago, attempts=4).experts(scene, skills)
    assert [expert.name for expert in experts] == ["robot", "bartender", "commonsense"]
    for fact in (f"reaches {tiago.arm.reach:g} m", "salt the rim", "4 attempts"):
        assert fact in experts[0].knowledge
    (tmp_path / "own").write_text(
        "experts: [{name: CommonSense}, {name: robot, knowledge: It hums.}]"
    )
    first, last = Panel(str(tmp_path / "own"), tiago).experts(scene, skills)
    assert (first.name, last.knowledge[-15:]) == ("commonsense", "staff. It hums.")
    assert Panel(" None", tiago).experts(scene, skills) == ()


def test_a_probe_learns_which_questions_the_notes_settle(scorer, small_model, tmp_path):
    sheet = next(labelled_notes_of(read_settings([])[0], Random(0)))
    config = probe_config(small_model, scorer).model_copy(update={"purpose": EXPERTS})
    examples = list(encode_notes(StateReader(scorer, config.depths), sheet))
    save_probe(tmp_path / "probe", fit_probe(config, examples * 8, seed=0))
    support = LearnedSupport(scorer, load_probe(tmp_path / "probe", EXPERTS))
    settled, left = (support.chances(*sheet[:2], questions) for questions in sheet[2:])
    assert min(settled) > support.bar > max(left)
    with pytest.raises(InputError, match="a probe for triage, not for experts"):
        load_probe(min(shipped_path("models/triage").glob("*.safetensors")), EXPERTS)


def test_the_figures_tell_the_kinds_of_mistake_apart():
    experts = [{"name": "a"}, {"name": "b"}]
    wanted, got = ["a", "a", "b", "human", "human", None], ["a", "b", "human", "human", "a", "a"]
    rows = [
        QuestionCase(id=1, instruction="i", experts=experts, question="q", answered_by=w)
        for w in wanted
    ]
    figures = score_lines(rows, [{"answered_by": name} for name in got])
    assert [*figures.values()] == [6, 4 / 6, 3, 1, 1, 2, 1]
