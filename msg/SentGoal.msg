# An action goal that the command gate cancels on a stop.
string action   # the full name of the action
uint8[16] id
bool gated      # its server moves the robot only through the gate, so a pause need not cancel it
bool canceling  # its sender has asked to cancel it
