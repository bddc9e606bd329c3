"""Every topic, service and action. All are relative, so a namespace moves a whole robot."""

EXECUTE_INSTRUCTION = "execute_instruction"
PLAN = "plan"
DECISION = "decision"
SIGHTINGS = "sightings"
CORRECT_OBJECTS = "correct_objects"
QUERY_AFFORDANCES = "query_affordances"

JOINT_STATES = "joint_states"
ODOMETRY = "odom"
END_EFFECTOR_POSE = "end_effector/pose"
END_EFFECTOR_WRENCH = "end_effector/wrench"
GRIPPER_STATE = "gripper/state"
CAMERA = "camera"

COMMAND = "command_gate/input"
COMMANDING = "command_gate/active"
BASE_COMMAND = "base/command"
END_EFFECTOR_COMMAND = "end_effector/command"
JOINT_COMMAND = "arm/joint_command"
GRIPPER_COMMAND = "gripper/command"

CLOCK = "clock"
OVERVIEW = "overview/image_raw/compressed"
TRUE_POSES = "ground_truth/object_poses"
GET_GROUND_TRUTH = "ground_truth/get"
SIMULATED_PERCEPTION = "simulator/perceive"
SIMULATED_VALUES = "simulator/query_affordances"

MAP_FRAME = "map"


def skill_action(server: str) -> str:
    return f"skills/{server}"


def image(camera: str, compressed: bool = False) -> str:
    return f"{camera}/image_raw{'/compressed' * compressed}"


def camera_info(camera: str) -> str:
    return f"{camera}/camera_info"


def depth(camera: str) -> str:
    return f"{camera}/depth/image_raw"
