# Builds with colcon on ros:jazzy, and runs the tests that need a real ROS. NOT RUN so far.
name: ROS 2 Jazzy
on: [push, pull_request]
permissions:
  contents: read
jobs:
  colcon:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Build the image, with colcon
        run: docker build --tag saycan_planner .
      - name: Launch files, and drivers on upstream's message types
        # ROS's own pytest plugins do not load in a newer pytest.
        run: >
          docker run --rm --shm-size 1g --env PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 saycan_planner
          /opt/saycan-venv/bin/python -m pytest
          src/saycan_planner/test/ros/test_launch.py src/saycan_planner/test/ros/test_other_robots.py
