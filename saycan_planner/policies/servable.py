"""Load a policy for a policy server, whose environment may lack most of our dependencies."""

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import locate, read_yaml, user_path
from saycan_planner.core.text import one_of
from saycan_planner.data.alignment import ALIGNMENT_FILE, Alignment
from saycan_planner.language.devices import choose_device
from saycan_planner.language.options import DEVICES
from saycan_planner.policies.choice import RtxCheckpoint, find_policy, service_of
from saycan_planner.policies.lerobot import load_lerobot
from saycan_planner.policies.protocols import TrainedVisualPolicy
from saycan_planner.robot.profile import RobotProfile

_SERVABLE = "an RT-X checkpoint, rt1, or a LeRobot policy's folder"


def open_servable(
    policy: str, alignment: str, device: str, robot: RobotProfile
) -> TrainedVisualPolicy:
    """Load an RT-X checkpoint, or a LeRobot folder with its alignment. Raises InputError."""
    torch_device = choose_device(one_of(DEVICES, "device", device))
    if not policy.strip() or service_of(policy):
        raise InputError(f"the policy to serve is {_SERVABLE}")
    if (folder := user_path(policy.strip())).is_dir():
        return load_lerobot(folder, _read_alignment(alignment), torch_device)
    if not isinstance(checkpoint := find_policy(policy, robot, any_robot=True), RtxCheckpoint):
        raise InputError(f"{policy} cannot be served, since it is not {_SERVABLE}")
    if alignment:
        raise InputError("an RT-X checkpoint holds its alignments; choose one as FILE#DATASET")
    return checkpoint.load(torch_device)


def _read_alignment(choice: str) -> Alignment:
    if not choice.strip():
        raise InputError(
            f"a LeRobot policy needs --alignment, or the parameter alignment: the {ALIGNMENT_FILE}"
            " of the data set that it was trained on"
        )
    path = user_path(choice.strip())
    return read_yaml(
        path / ALIGNMENT_FILE if path.is_dir() else locate(path, "alignment"), Alignment
    )
