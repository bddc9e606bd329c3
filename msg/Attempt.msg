# A step that was sent to its skill server.
uint32 decision  # the number of the decision that chose it; 0 if a tree chose it
Step step
bool running
string phase     # the server's latest feedback
uint16 error_code  # an ErrorCode, once it has stopped running
string error_msg
