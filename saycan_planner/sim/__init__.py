"""The symbolic, MuJoCo and Gazebo worlds. Code that runs on a real robot does not import this."""
