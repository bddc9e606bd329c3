std_msgs/Header header
float64 opening  # metres between the fingers
bool holding     # the fingers have stalled on something while closing
float64[<=1] hang  # how far the load reaches below the tool frame, where no wrist feels it land
