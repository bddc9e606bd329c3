"""The MuJoCo room as a robot driver, which keeps step with whoever commands it.

While the gate is active, time advances by one control period only when the last state has been
answered, so a slow computer slows the robot's world and not its reactions. Otherwise time creeps,
which leaves the CPU to the language model.
"""

import time

from geometry_msgs.msg import PoseStamped, TwistStamped
from std_msgs.msg import Bool
from trajectory_msgs.msg import JointTrajectory

from saycan_planner import msg
from saycan_planner.core.errors import InputError
from saycan_planner.policies.signals import CONTROL_PERIOD_S, Action
from saycan_planner.ros import names
from saycan_planner.ros.mujoco_sensors import MujocoSensors
from saycan_planner.ros.node import LATCHED, QUEUED, SayCanNode
from saycan_planner.ros.plan_messages import truth_message
from saycan_planner.ros.robot_messages import pose_from, seconds, twist_from
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.srv import GetGroundTruth


class MujocoDriverNode(SayCanNode):
    def __init__(self) -> None:
        super().__init__("mujoco_driver")
        factor = self.setting(
            "real_time_factor", 1.0, "The most simulated seconds in a wall second; 0 for no limit"
        )
        if not factor >= 0:
            raise InputError("the parameter 'real_time_factor' must not be negative")
        self._shortest_tick_s = CONTROL_PERIOD_S / factor if factor else 0.0
        self._idle_tick_s = 1.0 / self.positive(
            "idle_rate", 4.0, "Control periods in a wall second while nothing commands the robot"
        )
        self._command_timeout_s = self.positive(
            "command_timeout", 1.0, "Wall seconds without a command after which the robot halts"
        )
        seed = self.setting("seed", 0, "Decides where on the furniture objects lie")
        self._world = MujocoWorld(self.true_scene(), seed)
        self._sensors = MujocoSensors(self, self._world)
        self._commanded = False
        self._commanded_at: float | None = None
        self._ticked_at = time.monotonic()
        # Callbacks run in this order, which leaves the base's command to end a control period.
        self.create_subscription(Bool, names.COMMANDING, self._on_gate, LATCHED)
        self.create_subscription(PoseStamped, names.END_EFFECTOR_COMMAND, self._on_pose, QUEUED)
        self.create_subscription(JointTrajectory, names.JOINT_COMMAND, self._on_joints, QUEUED)
        self.create_subscription(
            msg.GripperCommand, names.GRIPPER_COMMAND, self._on_gripper, QUEUED
        )
        self.create_subscription(TwistStamped, names.BASE_COMMAND, self._on_base, QUEUED)
        self.create_timer(self._idle_tick_s, self._on_timer, clock=self.wall_clock)

    def start(self) -> None:
        self._sensors.publish(moving=False)  # fails here if there is no OpenGL
        self.create_service(
            GetGroundTruth, names.GET_GROUND_TRUTH, lambda *_: truth_message(self._world.truth())
        )

    def _on_gate(self, active: Bool) -> None:
        self._commanded = active.data
        if not active.data:
            self._world.halt()
            self._sensors.publish(moving=False)  # the planner waits for an image of the result

    def _on_pose(self, target: PoseStamped) -> None:
        self._apply(Action(end_effector=pose_from(target.pose)))

    def _on_joints(self, trajectory: JointTrajectory) -> None:
        if trajectory.points:
            targets = zip(trajectory.joint_names, trajectory.points[-1].positions, strict=False)
            self._apply(Action(joints=dict(targets)))

    def _on_gripper(self, command: msg.GripperCommand) -> None:
        self._apply(Action(gripper=command.opening))

    def _on_base(self, command: TwistStamped) -> None:
        self._apply(Action(base=twist_from(command.twist)))
        answers_newest = seconds(command.header.stamp) > self._world.time - CONTROL_PERIOD_S / 2
        if self._commanded and answers_newest:
            self._tick()

    def _apply(self, action: Action) -> None:
        self._commanded_at = time.monotonic()
        try:
            self._world.apply(action)
        except ValueError as error:
            self._world.halt()
            self.get_logger().error(f"refused a command: {error}", throttle_duration_sec=1.0)

    def _on_timer(self) -> None:
        now = time.monotonic()
        if self._commanded_at and now - self._commanded_at > self._command_timeout_s:
            self._commanded_at = None
            self._world.halt()  # as a real base does when its gate dies
        if not self._commanded or now - self._ticked_at > self._command_timeout_s:
            self._tick()
        elif now - self._ticked_at > self._idle_tick_s / 2:
            self._sensors.publish(moving=False)  # the state may have been lost on its way

    def _tick(self) -> None:
        time.sleep(max(0.0, self._ticked_at + self._shortest_tick_s - time.monotonic()))
        self._ticked_at = time.monotonic()
        self._world.step()
        self._sensors.publish(moving=self._commanded)
