string name  # the namespace of the camera's topics
sensor_msgs/Image image
sensor_msgs/CameraInfo info
