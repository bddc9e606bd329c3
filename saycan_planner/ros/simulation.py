"""The parameters of a simulated graph that a command starts."""

from dataclasses import asdict
from typing import Any

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import locate
from saycan_planner.core.handbook import handbook_of
from saycan_planner.core.scene import load_scene
from saycan_planner.core.skills import load_skills
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import LanguageOptions
from saycan_planner.policies.choice import DETECTOR, DETECTOR_MODEL, SkillOptions
from saycan_planner.policies.robot import load_robot
from saycan_planner.ros.graph import GAZEBO, MUJOCO, SYMBOLIC

# The command notices by itself when a node dies, and a slow one is no fault.
UNHURRIED = {"real_time_factor": 0.0, "wait_timeout": 60.0, "pause_timeout": 30.0}


def simulation_parameters(
    world: str, scene: str, choice: LanguageOptions, skills: SkillOptions, asking: TriageOptions
) -> dict[str, Any]:
    from saycan_planner.dialogue.loading import settle
    from saycan_planner.language.loading import fetch_model

    parameters = world_parameters(world, scene, skills)
    fetch_model(choice)
    if asking.ask:
        settle(choice, asking).warn()
    return asdict(choice) | asdict(asking) | parameters


def world_parameters(world: str, scene: str, skills: SkillOptions) -> dict[str, Any]:
    """Refuses what a node would refuse, before there is any node."""
    room = load_scene(scene)
    load_skills(room.skills)
    handbook_of(room)
    if world == GAZEBO:
        from saycan_planner.sim.gazebo_install import gazebo_prefix
        from saycan_planner.sim.gazebo_model import require_empty_gripper

        gazebo_prefix()
        require_empty_gripper(room)
    if world != SYMBOLIC:
        from saycan_planner.language.download import model_folder
        from saycan_planner.sim.layout import staged

        skills = skills.settled(staged(room), None if world == MUJOCO else load_robot())
        if DETECTOR in (skills.policy, skills.value):
            model_folder(DETECTOR_MODEL)
    elif skills != SkillOptions():
        raise InputError("--policy and --value go with --world mujoco or gazebo")
    chosen = asdict(skills) if world != SYMBOLIC else {}
    return chosen | {"scene": str(locate(scene, "scene").resolve())}
