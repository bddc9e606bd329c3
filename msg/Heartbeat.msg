# Tells the command gate that a node is alive. If heartbeats end while a goal runs, the robot stops.
string node
bool resting      # the node has no more work, and may stop its heartbeat
SentGoal[] goals  # the goals that it has sent and that have not ended
