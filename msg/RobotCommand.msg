# A command from a skill server to the command gate. An empty sequence leaves that part unchanged.
std_msgs/Header header                # the stamp of the state that this command answers
bool halt                             # stop, keeping any grasp; the other fields are ignored
geometry_msgs/Twist base              # linear.x and angular.z
geometry_msgs/Pose[<=1] end_effector  # a target in the base frame...
string[] joint_names                  # ...or targets for the arm's joints, but not both
float64[] joint_positions
float64[<=1] gripper_opening          # metres between the fingers; 0 grasps
builtin_interfaces/Duration lifetime  # how long the gate repeats it; zero for watchdog_timeout
