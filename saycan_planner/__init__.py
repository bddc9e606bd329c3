"""A SayCan task planner for ROS 2 mobile manipulators."""

import pkgutil

# In a source checkout the generated msg, srv and action packages live in the install prefix.
__path__ = pkgutil.extend_path(__path__, __name__)
__version__ = "0.1.0"
