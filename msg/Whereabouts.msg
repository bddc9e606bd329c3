# Where the planner believes the objects to be.
Sighting[] places
string holding  # the object in the gripper; empty if there is none
