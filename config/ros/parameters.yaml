# The launch files' default params_file: copy it to change it. docs/ros.md lists all parameters.
/**/planner:
  ros__parameters:
    max_steps: 100

/**/mujoco_driver:
  ros__parameters:
    real_time_factor: 1.0
