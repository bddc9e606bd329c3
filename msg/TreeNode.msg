# One node of a running behavior tree. Its children follow it, one level deeper.
uint32 depth
string label
string status   # idle, running, success, failure or halted
uint32 successes
uint32 failures
string message  # why it last failed, or what SayCan did instead
