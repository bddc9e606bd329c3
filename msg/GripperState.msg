std_msgs/Header header
float64 opening  # metres between the fingers
bool holding     # the fingers have stalled on something while closing
