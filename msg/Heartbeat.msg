# Tells the command gate that a node lives. If these cease while a goal runs, the robot stops.
string node
bool resting      # the node has no more work, and may fall silent
SentGoal[] goals  # all that it has sent and that have not ended
