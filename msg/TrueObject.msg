# The true location of an object, which only a simulator knows.
string name
string at  # a place, "floor", or empty while in the gripper
