from random import Random

from saycan_planner.core.belief import Belief
from saycan_planner.core.outcomes import Code
from saycan_planner.language.wordings import clause_wordings


def meanings(scene):
    wordings = clause_wordings(Belief(scene).domain)
    return {text: [clause.text for clause in clauses] for text, clauses in wordings.items()}


def picked(result):
    assert result.code is Code.NONE
    return [step.call.text for step in result.steps if step.call.text.startswith("pick")]


def test_the_last_words_of_a_name_stand_for_it(room):
    found = meanings(room("Jar of Olive Oil@desk", "baby oil@shelf"))
    assert found["olive oil to bin"] == ["Jar of Olive Oil to bin"]
    assert found["oil in gripper"] == ["Jar of Olive Oil in gripper", "baby oil in gripper"]
    assert "jar to bin" not in found


def test_an_ending_never_takes_over_another_name(room):
    places = ("user", "desk", "steel rack")
    found = meanings(room("orange@desk", "blood orange@desk", "toast rack@desk", places=places))
    assert found["orange to user"] == ["orange to user"]
    assert "go to rack" not in found


def test_a_shortened_clause_is_carried_out(room, planner):
    scene = room("pen@desk", "bowl of nuts@shelf")
    result = planner(scene, "nuts to user").carry_out("Nuts, please")
    assert picked(result) == ["pick up the bowl of nuts"]


def test_a_shared_wording_adds_to_each_object_that_it_fits(room, planner):
    scene = room("pen@desk", "red tape@desk", "blue tape@desk")
    answer = {"pen to user": 0.35, "tape to user": 0.4, "blue tape to user": 0.25}
    assert picked(planner(scene, answer).carry_out("Tape")) == ["pick up the blue tape"]


def test_objects_that_share_a_wording_are_substitutes(room, planner):
    scene = room(("red tape@desk", {"stuck": True}), "blue tape@desk")
    assert picked(planner(scene, "tape to user").carry_out("Tape")) == ["pick up the blue tape"]


def test_each_clause_keeps_its_full_text_to_itself(room):
    random, words = Random(0), ["red", "tape", "of", "roll", "{0}", "茶"]
    for _ in range(50):
        names = {" ".join(random.choices(words, k=random.randint(1, 4))) for _ in range(6)}
        scene = room(*(f"{name}@desk" for name in sorted(names)))
        found = meanings(scene)
        assert all(found[c.text] == [c.text] for c in Belief(scene).domain.clauses)
        assert all(len(set(texts)) == len(texts) for texts in found.values())
