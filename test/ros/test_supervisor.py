from hypothesis import given
from hypothesis import strategies as st

from saycan_planner.robot.profile import Timeouts
from saycan_planner.ros.safety.supervisor import Mode, SentGoal, Supervisor

OURS, FOREIGN = SentGoal("/skills/pick", b"1"), SentGoal("/navigate_to_pose", b"2", gated=False)


class Watched:
    """A supervisor for which time passes, and everything works unless it is named."""

    def __init__(self, goals=(OURS, FOREIGN)):
        self.supervisor = Supervisor(Timeouts(), {"camera": 0.25}, max_age_s=2.0)
        self.goals, self.now, self.clock, self.stamp = goals, 0.0, 0.0, 0.0
        assert self.run(0.1).mode is Mode.READY

    def run(self, seconds, *broken, commanded=False, speed=1.0):
        for _ in range(round(seconds / 0.02)):
            self.now += 0.02
            self.clock += 0.02 * speed * ("clock" not in broken)
            self.stamp = self.stamp if "camera" in broken else self.clock - 5 * ("delay" in broken)
            self.supervisor.on_sensor("camera", self.stamp, self.clock)
            for node, goals in (("planner", self.goals), ("values", ())):
                if node not in broken:
                    self.supervisor.on_heartbeat(node, goals, self.now)
            if commanded:
                self.supervisor.on_command(self.now)
            verdict = self.supervisor.update(self.now, self.clock)
        return verdict


@given(st.sampled_from(["camera", "clock", "planner", "values"]))
def test_a_fault_pauses_and_then_stops_with_its_name(broken):
    watched = Watched()
    assert watched.run(0.18, broken).mode is Mode.READY
    paused, stopped = watched.run(0.12, broken), watched.run(2.0, broken)
    assert (paused.mode, stopped.mode) == (Mode.PAUSED, Mode.STOPPED)
    assert broken in paused.cause
    assert stopped.cause == paused.cause


def test_a_pause_cancels_only_the_goals_that_the_gate_cannot_hold():
    cancels = Watched().supervisor.goals_to_cancel
    assert cancels(Mode.READY) == []
    assert cancels(Mode.PAUSED) == [FOREIGN]
    assert cancels(Mode.STOPPED) == cancels(Mode.EMERGENCY) == [OURS, FOREIGN]


def test_a_hiccup_passes_and_a_slow_simulator_is_no_fault():
    watched = Watched()
    assert watched.run(1.0, "camera", commanded=True).mode is Mode.PAUSED
    assert watched.run(0.02, commanded=True).mode is Mode.READY
    assert watched.run(2.0, "camera", speed=0.1).mode is Mode.READY


def test_images_that_come_far_too_late_count_as_none():
    assert "camera" in Watched().run(0.3, "delay").cause


def test_a_dead_node_is_forgotten_but_only_after_a_stop():
    watched = Watched()
    assert watched.run(2.4, "planner").mode is Mode.STOPPED
    assert watched.run(0.6, "planner").mode is Mode.READY
    idle = Watched(goals=())
    assert idle.run(0.5, "values").mode is Mode.READY
    idle.goals = [OURS]
    assert idle.run(0.5, "values").mode is Mode.READY


def test_a_skill_that_outlives_its_stop_stays_shut_out_until_it_falls_silent():
    watched = Watched()
    watched.run(2.5, "camera", commanded=True)
    assert watched.run(5.0, commanded=True).mode is Mode.PAUSED
    assert watched.run(0.3).mode is Mode.READY


def test_the_gaps_between_a_slow_policys_commands_are_no_silence():
    watched = Watched()
    watched.supervisor.latch()
    for _ in range(4):
        watched.supervisor.on_command(watched.now, lifetime_s=0.6)
        assert watched.run(0.5).mode is not Mode.READY
        watched.supervisor.reset()
    assert watched.run(0.2).mode is Mode.READY


def test_a_canceled_goal_pauses_the_robot_before_its_server_reacts():
    watched = Watched()
    watched.goals = [SentGoal("/skills/pick", b"1", canceling=True)]
    assert watched.run(0.02).mode is Mode.PAUSED
    assert watched.supervisor.goals_to_cancel(Mode.PAUSED) == watched.goals


@given(st.lists(st.sampled_from(["press", "release", "latch", "reset"]), max_size=12))
def test_the_emergency_stop_holds_until_it_is_released_and_reset(events):
    watched, pressed, on = Watched(), False, False
    for event in events:
        if event == "reset":
            on = pressed
            assert watched.supervisor.reset() is not pressed
        elif event == "latch":
            watched.supervisor.latch()
        else:
            watched.supervisor.emergency_stop(pressed := event == "press")
        on |= event in ("press", "latch")
        assert (watched.run(0.02).mode is Mode.EMERGENCY) is on
