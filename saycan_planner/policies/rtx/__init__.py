"""RT-1-X and RT-2-X: policies for many robots, whose actions are tokens."""
