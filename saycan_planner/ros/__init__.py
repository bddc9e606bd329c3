"""The ROS 2 nodes. The modules beside this file are shared by all of them."""
