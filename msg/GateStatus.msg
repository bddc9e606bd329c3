# Whether the command gate lets the robot move.
uint8 READY=0
uint8 PAUSED=1     # motion resumes if the cause clears soon
uint8 STOPPED=2    # the cause has lasted too long, and all goals are canceled
uint8 EMERGENCY=3  # like STOPPED, until someone resets it
uint8 mode
string cause
