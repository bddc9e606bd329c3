import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.scene import Scene, load_scene
from saycan_planner.robot.geometry import angle_between, as_matrix, pointing_down, to_frame
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.signals import Action, BaseTwist, Pose3D
from saycan_planner.sim.hardware import load_hardware
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.robot_model import joint_limits, robot_spec

pytestmark = pytest.mark.simulator


def at_table(*names, holding=None, seed=0):
    objects = [{"name": name, "at": "table"} for name in names]
    robot = {"at": "table", "holding": holding}
    return MujocoWorld(Scene(places=["table"], objects=objects, robot=robot), seed)


def test_the_settings_agree_with_the_urdf():
    robot, model = simulated_robot(), robot_spec().compile()
    left, right = (model.body(model.joint(name).bodyid[0]) for name in load_hardware().wheel_joints)
    assert left.pos[1] - right.pos[1] == pytest.approx(load_hardware().wheel_separation)
    assert left.pos[2] == pytest.approx(load_hardware().wheel_radius)
    assert model.body("arm_link_1").pos + model.body("arm_link_2").pos == pytest.approx(
        robot.arm.shoulder
    )
    travel = sum(model.joint(name).range[1] for name in robot.gripper.joints)
    assert travel == pytest.approx(robot.gripper.max_opening)


def test_an_untouched_kitchen_stays_as_its_scene_says():
    scene = load_scene()
    world = MujocoWorld(scene)
    world.step(3.0)
    final = [{"name": item.name, "at": item.at} for item in scene.objects]
    assert world.truth() == {"final": final, "holding": None}


def test_the_seed_decides_where_objects_lie():
    first, again, other = (at_table("coke", seed=s).true_objects() for s in (1, 1, -2))
    assert first == again != other


def test_names_stay_text():
    names = ['"/><geom size="9"/>', "café & <b>", "사과", "사과"]
    assert [item["name"] for item in at_table(*names).truth()["final"]] == names


def test_the_wheels_drive_the_base_within_its_limit():
    world = MujocoWorld(load_scene())
    world.apply(Action(base=BaseTwist(linear=-5.0)))
    world.step(1.5)
    now, base = world.observe(), simulated_robot().base
    assert now.base_twist.linear == pytest.approx(-base.max_speed, abs=0.03)
    rolled = (
        now.joint_positions[now.joint_names.index(load_hardware().wheel_joints[0])]
        * load_hardware().wheel_radius
    )
    assert now.base_pose.x == pytest.approx(-rolled, abs=0.03)
    world.halt()
    world.step(1.0)
    assert abs(world.observe().base_twist.linear) < 0.01


def test_the_arm_reaches_an_end_effector_target():
    world, target = at_table(), pointing_down(0.6, 0.2, 0.85, yaw=1.0)
    world.apply(Action(end_effector=target))
    world.step(2.0)
    tool = world.observe().end_effector
    assert math.dist(tool.position, target.position) < 0.002
    assert angle_between(tool.orientation, target.orientation) < 0.01


def test_joint_targets_are_reached_within_the_speed_limit():
    world = at_table()
    world.apply(Action(joints={"arm_joint_1": 0.8}))
    angles = []
    for _ in range(30):
        world.step(0.05)
        angles.append(world.observe().joint_positions[0])
    assert angles[-1] == pytest.approx(0.8, abs=0.01)
    assert np.diff(angles).max() / 0.05 < 1.05 * joint_limits("velocity")["arm_joint_1"]


@pytest.mark.parametrize(
    "action",
    [
        Action(base=BaseTwist(math.nan)),
        Action(gripper=math.inf),
        Action(joints={"elbow": 0.0}),
        Action(end_effector=Pose3D((0.5, 0, 1), (0, 0, 0, 0))),
    ],
)
def test_a_malformed_action_is_refused(action):
    with pytest.raises(ValueError, match=r"not finite|not a joint|all zeros"):
        at_table().apply(action)


@pytest.mark.parametrize("name", ["water bottle", "energy bar"])
def test_friction_alone_holds_a_load(name):
    world = at_table(holding=name)
    height = world.true_pose(name).position[2]
    world.step(10.0)
    assert world.observe().gripper_holding
    assert world.truth() == {"final": [], "holding": name}
    assert world.true_pose(name).position[2] == pytest.approx(height, abs=1e-4)
    world.apply(Action(gripper=0.1))
    world.step(1.5)
    assert not world.observe().gripper_holding
    assert world.truth() == {"final": [{"name": name, "at": "floor"}], "holding": None}


def test_closing_on_nothing_never_reads_as_holding():
    world = at_table()
    world.apply(Action(gripper=0.0))
    for _ in range(40):
        world.step(0.025)
        assert not world.observe().gripper_holding
    assert world.observe().gripper_opening < 0.002


def test_the_head_camera_shows_an_object_where_its_intrinsics_say():
    with closing(at_table("apple", seed=3)) as world:
        frame, base = world.render_head(), world.observe().base_pose
        *spot, z = world.true_pose("apple").position
    rotation, position = as_matrix(frame.mount)[:3, :3], frame.mount.position
    right, down, away = (np.append(to_frame(base, spot), z) - position) @ rotation
    lens = frame.intrinsics
    pixel = round(lens.cy + lens.fy * down / away), round(lens.cx + lens.fx * right / away)
    red, green, blue = frame.rgb[pixel].tolist()
    assert red > 3 * max(green, blue)
    assert frame.depth[pixel] == pytest.approx(away - 0.034, abs=0.005)


def test_the_overview_follows_the_robot_and_outlives_another_world():
    with closing(MujocoWorld(load_scene())) as world:
        with closing(at_table()) as other:
            other.render_head()
            before = world.render_overview((160, 100))
        assert np.array_equal(world.render_overview((160, 100)), before)
        world.apply(Action(base=BaseTwist(-0.5)))
        world.step(1.0)
        assert not np.array_equal(world.render_overview((160, 100)), before)
    assert before.shape == (100, 160, 3)


def test_without_opengl_the_error_names_the_package(monkeypatch):
    monkeypatch.setenv("MUJOCO_GL", "disable")
    # In a new thread, since each thread keeps the context that it once opened.
    with ThreadPoolExecutor() as pool, pytest.raises(SayCanError, match="apt-get install libegl1"):
        pool.submit(at_table().render_head).result()
