"""What describes a robot: its profile, signals, geometry, kinematics and work surfaces."""
