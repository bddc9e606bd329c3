std_msgs/Header header
float64 opening  # metres between the fingers
bool holding     # the fingers have stalled on something while closing
float64[<=1] hang  # metres that the load reaches below the tool frame, if no force sensor exists
