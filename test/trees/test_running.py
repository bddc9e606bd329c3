import pytest

from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import load_scene

PICK = "pick up the pen"


def tried(action, port, judge="state"):
    body = f'<Sequence><{action} {port}/><{action}Worked {port} judge="{judge}"/></Sequence>'
    return f'<RetryUntilSuccessful num_attempts="3">{body}</RetryUntilSuccessful>'


def fetch(cycles=1, more="", judge="state", other=""):
    pen = 'object="pen"'
    steps = tried("Find", pen) + tried("Pick", pen, judge) + more
    steps += tried("Go", 'place="user"') + tried("Place", pen)
    goal = f'<Fallback><MoveReached {pen} place="user" once="true"/>{other}</Fallback>'
    body = f"<Sequence><IsAvailable {pen}/>{steps}{goal}</Sequence><InformStaffProblem/>"
    return f'<Repeat num_cycles="{cycles}"><Fallback name="a pen">{body}</Fallback></Repeat>'


def test_a_failed_grasp_is_retried_and_a_count_takes_different_things(play, room):
    line, stage = play(fetch(2), room("pen@desk", "pen@shelf"), {PICK: [Code.FAILED, Code.TIMEOUT]})
    assert (line["outcome"], line["failed_attempts"], line["replans"]) == ("done", 2, 0)
    assert stage.at("user") == ["pen", "pen"]


def test_a_count_beyond_the_stock_calls_staff(play, room):
    line, stage = play(fetch(2), room("pen@desk"))
    assert (line["outcome"], line["failed_node"]) == ("staff_called", "IsAvailable(pen)")
    assert len(stage.sent) == 4


def test_used_up_retries_name_their_node(play, room):
    line, stage = play(fetch(), room("pen@desk"), {PICK: [Code.FAILED] * 3}, replan=False)
    assert line["message"] == "staff were called: Pick(pen) failed in 'a pen': as scripted"
    assert [row.failures for row in stage.rows if row.label == "Pick(pen)"] == [3]


def test_saycan_finds_a_misplaced_object_before_staff_are_called(play, room):
    scene = room("pen@desk", ("pen@shelf", {"believed_at": "bin"}))
    assert play(fetch(2), scene, replan=False)[0]["outcome"] == "staff_called"
    line, stage = play(fetch(2), scene)
    assert (line["outcome"], line["replans"], stage.at("user")) == ("done", 1, ["pen", "pen"])


def test_saycan_takes_a_substitute_that_the_goal_allows(play, room):
    scene = room(("pen@desk", {"stuck": True}), "pencil@shelf")
    assert play(fetch(), scene)[0]["outcome"] == "staff_called"
    line, stage = play(fetch(other='<MoveReached object="pencil" place="user"/>'), scene)
    assert (line["outcome"], stage.at("user")) == ("done", ["pencil"])


@pytest.mark.parametrize(
    "body",
    [
        '<Go place="bin"/><Place object="cup"/><Find object="pen"/><Pick object="pen"/>',
        '<Go place="bin"/><Go place="desk"/><Place object="cup"/><Pick object="pen"/>',
        '<Find object="hat"/><Place object="cup"/><Pick object="hat"/>',
        '<Timeout msec="9000"><Find object="pen"/></Timeout>',
        "",
    ],
)
def test_saycan_does_not_take_over_what_is_more_than_a_way_to_the_goal(play, room, body):
    xml = f'<Sequence>{body}<HoldReached object="pen"/></Sequence><InformStaffProblem/>'
    script = {text: [Code.FAILED] for text in ("go to the bin", "find the hat", "find the pen")}
    line, _ = play(
        f"<Fallback>{xml}</Fallback>", room("pen@desk", "hat@bin", holding="cup"), script
    )
    assert (line["outcome"], line["replans"]) == ("staff_called", 0)


def test_replanning_keeps_a_nodes_binding(play, room):
    xml = fetch().replace("<Pick ", '<Pick server="gentle" ')
    line, stage = play(xml, room("pen@desk"), {PICK: [Code.FAILED] * 3})
    assert (line["outcome"], line["replans"]) == ("done", 1)
    assert {step.skill.server for step in stage.sent if step.call.text == PICK} == {"gentle"}


def test_a_failure_that_was_made_good_is_not_blamed(play, room):
    detour = '<Fallback><VisitReached place="desk"/><Go place="desk"/></Fallback>'
    detour = f"<Sequence>{detour}<InformStaffProblem/></Sequence>"
    xml = f'<Fallback><Pick object="pen"/>{detour}</Fallback>'
    assert play(xml, room("pen@bin"))[0]["failed_node"] == "Pick(pen)"


def test_a_failed_action_whose_effects_held_before_is_not_taken_as_done(play, knock_from_gripper):
    def spill(world):
        knock_from_gripper(world)
        return Code.DROPPED

    pour = tried("Pour", 'object="gin" vessel="shaker"')
    xml = f'<Find object="gin"/><Pick object="gin"/><Find object="shaker"/>{pour}{pour}'
    script = {"pour a measure of gin into the shaker": [None, spill]}
    assert play(f"<Sequence>{xml}</Sequence>", load_scene("bar"), script)[0]["outcome"] == "failed"


def test_a_stop_ends_the_run_without_a_retry(play, room):
    line, stage = play(fetch(), room("pen@desk"), {PICK: [Code.STOPPED]})
    assert (line["outcome"], line["failed_node"], len(stage.sent)) == ("stopped", "Pick(pen)", 2)


def test_a_node_binds_its_own_server_policy_and_budget(play, room):
    xml = '<Go place="desk" server="Slow/drive" budget="7.5" policy="/p"/>'
    skill = play(xml, room())[1].sent[0].skill
    assert (skill.server, skill.timeout, skill.policy) == ("slow/drive", 7.5, "/p")


def test_a_timeout_or_a_cancel_halts_the_goal(play, room):
    go, hangs = '<Go place="desk"/>', lambda: {"go to the desk": ["hang"]}
    xml = f'<Fallback><Timeout msec="20">{go}</Timeout><Go place="bin"/></Fallback>'
    line, stage = play(xml, room(), hangs())
    assert (line["outcome"], stage.canceled) == ("done", ["go to the desk"])
    assert [row.status for row in stage.rows] == ["success", "failure", "halted", "success"]
    line, stage = play(go, room(), hangs(), canceled=lambda stage: bool(stage.sent))
    assert (line["outcome"], stage.canceled) == ("canceled", ["go to the desk"])


def test_a_reactive_check_halts_a_trip_when_the_load_falls(play, room, knock_from_gripper):
    xml = '<ReactiveSequence><HoldReached object="pen"/><Go place="bin"/></ReactiveSequence>'
    script = {"go to the bin": [lambda world: knock_from_gripper(world) or "hang"]}
    line, stage = play(xml, room(holding="pen"), script)
    assert (line["failed_node"], stage.canceled) == ("HoldReached(pen)", ["go to the bin"])


class Eyes:
    def __init__(self, *doubts):
        self.doubts, self.frames, self.befores = list(doubts), 0, []

    def frame(self):
        self.frames += 1
        return self.frames

    def worked(self, check, before):
        self.befores.append(before)
        return self.doubts.pop(0)


@pytest.mark.parametrize(("doubts", "outcome"), [(["?", ""], "done"), (["?"] * 3, "staff_called")])
def test_an_unsure_camera_check_fails_and_the_state_cannot_overrule_it(play, room, doubts, outcome):
    checker = Eyes(*doubts)
    line, stage = play(fetch(judge="vlm"), room("pen@desk"), checker=checker)
    assert (line["outcome"], line["replans"], checker.doubts) == (outcome, 0, [])
    assert set(checker.befores) == {2}
    assert [step.call.text for step in stage.sent].count(PICK) == 1  # the gripper is full


def test_a_doubted_action_that_no_sensor_confirms_is_sent_again(play):
    xml = tried("CloseLid", 'place="blender"', "vlm")
    line, stage = play(xml, load_scene("smoothie"), checker=Eyes("?", ""))
    assert (line["outcome"], len(line["steps"]), len(stage.sent)) == ("done", 1, 2)


def test_a_handbook_binds_the_papers_names(play):
    body = "<IsStrawberryAvailable/><PutOneStrawberryInBlender/><IsStrawberryInBlender/>"
    xml = f'<Repeat num_cycles="2"><Sequence>{body}</Sequence></Repeat>'
    assert play(xml, load_scene("smoothie"))[1].at("blender") == ["strawberry"] * 2
