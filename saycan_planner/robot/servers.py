"""Which of our own skill servers a robot needs in a scene."""

from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import BUILT_IN_SERVERS
from saycan_planner.robot.drawers import DRAWER_SERVER, drawer_of
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.tabletop import PICK_PLACE_SERVER, table_of

OUR_SERVERS = (*BUILT_IN_SERVERS, DRAWER_SERVER, PICK_PLACE_SERVER)


def our_servers(robot: RobotProfile, scene: Scene) -> list[str]:
    """Return those that the furniture calls for, unless the profile names another server."""
    if table_of(scene):
        needed = [PICK_PLACE_SERVER]
    else:
        needed = robot.built_in_servers + [DRAWER_SERVER] * any(map(drawer_of, scene.places))
    return [name for name in needed if name not in robot.servers]
