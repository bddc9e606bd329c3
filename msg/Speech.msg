# What the robot says that needs no reply: an answer, an announcement or a message.
string to  # a person, or the place where the listener stands
string text
