# An action goal that the command gate cancels on a stop.
string action   # its full name
uint8[16] id
bool gated      # its server moves the robot only through the gate, so a pause need not cancel it
bool canceling  # its sender has given it up
