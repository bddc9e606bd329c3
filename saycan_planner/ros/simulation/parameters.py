"""The parameters of a simulated graph that a command starts."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from saycan_planner.affordance.options import DETECTOR
from saycan_planner.core.errors import InputError
from saycan_planner.core.files import locate
from saycan_planner.core.handbook import handbook_of
from saycan_planner.core.scene import load_scene
from saycan_planner.core.skills import Skill, load_skills
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import LanguageOptions
from saycan_planner.perception.options import DETECTOR_MODEL
from saycan_planner.policies.choice import PickCheckpoint, RemotePolicy
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.ros.bringup.graph import GAZEBO, MUJOCO, RELAYED, SYMBOLIC
from saycan_planner.skills.options import SkillOptions

# The command notices by itself when a node dies, and a slow one is no fault.
RELAXED_TIMEOUTS = {"real_time_factor": 0.0, "wait_timeout": 60.0, "pause_timeout": 30.0}
_FRAMES_FOR_A_POLICY = 10.0  # in a second, where it waits for one at every step


def simulation_parameters(
    world: str, scene: str, choice: LanguageOptions, skills: SkillOptions, asking: TriageOptions
) -> dict[str, Any]:
    from saycan_planner.dialogue.loading import settle
    from saycan_planner.language.loading import fetch_model

    parameters = world_parameters(world, scene, skills)
    fetch_model(choice)
    if asking.ask:
        setup = settle(choice, asking)
        setup.warn()
        asking = setup.options
    return asdict(choice) | asdict(asking) | parameters


def world_parameters(
    world: str, scene: str, skills: SkillOptions, in_tree: Sequence[Skill] = ()
) -> dict[str, Any]:
    """Refuses what a node would refuse, before there is any node."""
    room = load_scene(scene)
    chosen: dict[str, Any] = {}
    load_skills(room.skills)
    handbook_of(room)
    if world == GAZEBO:
        from saycan_planner.sim.gazebo_install import gazebo_prefix
        from saycan_planner.sim.gazebo_model import require_empty_gripper

        gazebo_prefix()
        require_empty_gripper(room)
    if world != SYMBOLIC:
        robot, room, ground_truth = simulated_robot(), stage_scene(room), world == MUJOCO
        skills = skills.resolved(room, robot, ground_truth)
        policies = skills.check(room, robot, ground_truth, in_tree)
        chosen = asdict(skills)
        if not all(isinstance(policy, PickCheckpoint) for policy in policies):
            chosen["camera_rate"] = _FRAMES_FOR_A_POLICY
        if services := {policy.service for policy in policies if isinstance(policy, RemotePolicy)}:
            chosen[RELAYED] = sorted(services)
        if DETECTOR in (skills.policy, skills.value):
            from saycan_planner.language.download import model_folder

            model_folder(DETECTOR_MODEL)
    elif skills != SkillOptions():
        raise InputError("--policy and --value go with --world mujoco or gazebo")
    return chosen | {"scene": str(locate(scene, "scene").resolve())}
