std_msgs/Header header
float64 opening  # metres between the fingers; 0 grasps
