"""Someone else's robot: MuJoCo behind the interfaces of ros2_control, MoveIt Servo and Nav2.

Run as `stand_in_robot.py PROFILE`. It keeps upstream's habits that a driver can get wrong: stale
stamps are dropped, Servo takes unitless twists and only after a switch, a stalled gripper aborts,
odometry is not in the map, and joints come in two messages.
"""

import sys
import time
from array import array
from contextlib import suppress

import numpy as np
import rclpy
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import ExternalShutdownException
from rclpy.task import Future
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import CameraInfo, Image, JointState
from std_msgs.msg import Header, String
from tf2_msgs.msg import TFMessage
from trajectory_msgs.msg import JointTrajectory

from saycan_planner.core.outcomes import SkillResult
from saycan_planner.core.scene import Pose
from saycan_planner.robot.geometry import as_matrix, as_pose, on_floor, transform
from saycan_planner.robot.profile import load_robot, simulated_robot
from saycan_planner.robot.signals import CONTROL_PERIOD_S, Action, BaseTwist
from saycan_planner.robot.surfaces import place_at
from saycan_planner.robot.urdf import read_joints
from saycan_planner.ros.conversions.images import camera_info_message, image_message
from saycan_planner.ros.conversions.plans import truth_message
from saycan_planner.ros.conversions.robot import (
    header_at,
    pose_message,
    seconds,
    targets_from,
    transform_message,
    twist_from,
    twist_message,
)
from saycan_planner.ros.drivers.interfaces import (
    GRIPPER_ACTIONS,
    NAVIGATE_TO_POSE,
    SERVO_SERVICES,
    interface,
)
from saycan_planner.ros.node import LATCHED, SayCanNode, now_s
from saycan_planner.sim.hardware import simulated_optics
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.robot_model import simulated_urdf
from saycan_planner.skills.navigate import NavigateController
from saycan_planner.srv import GetGroundTruth

ODOM_IN_MAP = transform((4.0, -2.0, 0.0), (0.0, 0.0, 1.0))
BASE_TIMEOUT_S, SERVO_TIMEOUT_S, STALL_S = 0.5, 0.1, 0.3


class StandIn(SayCanNode):
    def __init__(self, profile):
        super().__init__("stand_in")
        self.profile, self.world = profile, MujocoWorld(profile.room)
        self.joints, self.ticks, self.driven_at = read_joints(simulated_urdf()), 0, 0.0
        self.tasks = {}
        self.servo_ready, self.servo_twist, self.servo_pose = False, None, None
        topics, camera = profile.topics, profile.camera
        outputs = {
            topics.odometry: Odometry,
            topics.joint_states: JointState,
            topics.tf: TFMessage,
            camera.image: Image,
            camera.depth: Image,
            camera.info: CameraInfo,
        }
        self.out = {t: self.create_publisher(kind, t, 10).publish for t, kind in outputs.items()}
        self.create_publisher(String, topics.description, LATCHED).publish(
            String(data=simulated_urdf())
        )
        fixed = [self.placed(j, 0.0, 0.0) for j in self.joints.values() if not j.moves]
        self.create_publisher(TFMessage, topics.tf_static, LATCHED).publish(
            TFMessage(transforms=fixed)
        )
        self.serve_controllers(profile.base, profile.arm, profile.gripper)
        self.create_service(
            GetGroundTruth, "ground_truth/get", lambda *_: truth_message(self.world.truth())
        )
        self.create_timer(CONTROL_PERIOD_S, self.tick)

    def serve_controllers(self, base, arm, gripper):
        self.create_subscription(
            TwistStamped if base.stamped else Twist, base.topic, self.on_base, 1
        )
        if arm.driver == "servo":
            self.create_subscription(TwistStamped, arm.topic, self.on_servo, 1)
            kind = interface(SERVO_SERVICES[arm.servo.start])
            self.create_service(kind, f"{arm.servo.node}/{arm.servo.start}", self.on_switch)
        else:
            self.create_subscription(JointTrajectory, arm.topic, self.on_trajectory, 1)
        self.serve(GRIPPER_ACTIONS[gripper.driver], gripper.topic, self.grip)
        if base.nav2:
            self.serve(NAVIGATE_TO_POSE, base.nav2, self.navigate)

    def serve(self, name, topic, script):
        """`script` is a generator that is stepped once a tick. A new goal replaces the last."""
        kind = interface(name)

        async def execute(goal):
            if topic in self.tasks:
                self.tasks.pop(topic)[1].set_result(False)
            result, ended = kind.Result(), Future()
            self.tasks[topic] = script(goal, result), ended
            succeeded = await ended
            (
                goal.succeed
                if succeeded
                else goal.canceled
                if goal.is_cancel_requested
                else goal.abort
            )()
            return result

        def check(request):
            positions = getattr(getattr(request, "command", None), "position", 0.0)
            return GoalResponse.ACCEPT if np.size(positions) == 1 else GoalResponse.REJECT

        ActionServer(
            self,
            kind,
            topic,
            execute,
            callback_group=ReentrantCallbackGroup(),
            goal_callback=check,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
        )

    def on_base(self, command):
        if isinstance(command, TwistStamped):
            if now_s(self) - seconds(command.header.stamp) > BASE_TIMEOUT_S:
                return
            command = command.twist
        self.driven_at = time.monotonic()
        self.world.apply(Action(twist_from(command)))

    def on_trajectory(self, trajectory):
        if sorted(trajectory.joint_names) == sorted(self.profile.arm.joints):
            self.world.apply(Action(joints=targets_from(trajectory)))

    def on_switch(self, request, response):
        self.servo_ready = response.success = getattr(request, "command_type", 1) == 1
        return response

    def on_servo(self, twist):
        if self.servo_ready and twist.header.frame_id == self.profile.base.frame:
            self.servo_twist = twist

    def follow_servo(self, now):
        twist = self.servo_twist
        if not twist or now_s(self) - seconds(twist.header.stamp) > SERVO_TIMEOUT_S:
            return
        linear, angular = (
            np.array([v.x, v.y, v.z]) for v in (twist.twist.linear, twist.twist.angular)
        )
        if max(*abs(linear), *abs(angular)) <= 1:
            pose = self.servo_pose = (
                as_matrix(now.end_effector) if self.servo_pose is None else self.servo_pose
            )
            pose[:3, 3] += 0.4 * linear * CONTROL_PERIOD_S
            turn = Rotation.from_rotvec(0.8 * angular * CONTROL_PERIOD_S)
            pose[:3, :3] = turn.as_matrix() @ pose[:3, :3]
            self.world.apply(Action(end_effector=as_pose(pose)))

    def grip(self, goal, result):
        wanted = 2 * float(np.ravel(goal.request.command.position)[0])
        self.world.apply(Action(gripper=wanted))
        mark, moved_at = self.now.gripper_opening, self.now.time
        while abs(self.now.gripper_opening - wanted) > 0.002:
            yield
            if abs(self.now.gripper_opening - mark) > 0.001:
                mark, moved_at = self.now.gripper_opening, self.now.time
            if self.now.time - moved_at > STALL_S:
                result.stalled = True
                return False
        result.reached_goal = True
        return True

    def navigate(self, goal, result):
        point, scene = goal.request.pose.pose.position, self.world.scene
        place = place_at(scene, Pose(x=point.x, y=point.y), simulated_robot())
        if goal.request.pose.header.frame_id != "map" or not place:
            result.error_code, result.error_msg = 204, "the goal is outside the map"
            return False
        controller = NavigateController(scene, simulated_robot(), place.name)
        failed = False
        while not goal.is_cancel_requested:
            if isinstance(action := controller.step(self.now), SkillResult):
                result.error_msg, failed = action.message, not action.succeeded
                break
            self.driven_at = time.monotonic()
            self.world.apply(Action(action.base))
            yield
        self.world.apply(Action(BaseTwist()))
        return not (failed or goal.is_cancel_requested)

    def tick(self):
        self.now = self.world.observe()
        for topic, (script, ended) in list(self.tasks.items()):
            try:
                next(script)
            except StopIteration as end:
                del self.tasks[topic]
                ended.set_result(end.value)
        if time.monotonic() - self.driven_at > BASE_TIMEOUT_S:
            self.world.apply(Action(BaseTwist()))
        self.follow_servo(self.now)
        self.world.step()
        self.ticks += 1
        self.publish_state(self.world.observe(), now_s(self))
        if self.ticks % 4 == 0:
            self.publish_camera(header_at(now_s(self), simulated_optics().frame))

    def placed(self, joint, position, stamp):
        return transform_message(
            header_at(stamp, joint.parent), joint.child, as_pose(joint.at(position))
        )

    def publish_state(self, now, stamp):
        topics, base = self.profile.topics, self.profile.base.frame
        in_odom = as_pose(np.linalg.inv(ODOM_IN_MAP) @ as_matrix(on_floor(now.base_pose)))
        positions = dict(zip(now.joint_names, now.joint_positions, strict=True))
        moving = [self.placed(self.joints[name], at, stamp) for name, at in positions.items()]
        moving.append(transform_message(header_at(stamp, "odom"), base, in_odom))
        moving.append(transform_message(header_at(stamp + 1, "map"), "odom", as_pose(ODOM_IN_MAP)))
        self.out[topics.tf](TFMessage(transforms=moving))
        odometry = Odometry(header=header_at(stamp, "odom"), child_frame_id=base)
        odometry.pose.pose, odometry.twist.twist = (
            pose_message(in_odom),
            twist_message(now.base_twist),
        )
        self.out[topics.odometry](odometry)
        for names in (self.profile.arm.joints[::-1], simulated_robot().gripper.joints):
            state = JointState(
                header=header_at(stamp), name=names, position=[positions[n] for n in names]
            )
            self.out[topics.joint_states](state)

    def publish_camera(self, header: Header):
        frame, camera = self.world.render_head(), self.profile.camera
        millimetres = (frame.depth.clip(0, 60) * 1000).astype("<u2")
        depth = Image(header=header, height=len(millimetres), width=millimetres.shape[1])
        depth.encoding, depth.step, depth.data = (
            "16UC1",
            2 * depth.width,
            array("B", millimetres.tobytes()),
        )
        self.out[camera.image](image_message(frame.rgb, header))
        self.out[camera.depth](depth)
        self.out[camera.info](camera_info_message(frame.intrinsics, header))


if __name__ == "__main__":
    rclpy.init(args=["stand_in", "--ros-args", "--disable-external-lib-logs"])
    with suppress(ExternalShutdownException):
        rclpy.spin(StandIn(load_robot(sys.argv[1])))
