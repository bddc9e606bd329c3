# Known only to a simulator.
string name
string at  # a place, "floor", or empty while in the gripper
