# Where the planner believes the objects to be.
Sighting[] places
string holding  # empty if the gripper is
