# Whether the command gate lets the robot move.
uint8 READY=0
uint8 PAUSED=1     # motion goes on if the cause passes soon
uint8 STOPPED=2    # the cause has lasted, and all goals are canceled
uint8 EMERGENCY=3  # the same, until someone resets it
uint8 mode
string cause
