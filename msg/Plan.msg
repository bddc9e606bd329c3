# All that has happened in one request so far.
std_msgs/Header header
string instruction
bool dry_run
string verdict  # clear, ambiguous or infeasible, as first judged; empty without triage
string reason   # why it is not clear
Question[] questions
Decision[] decisions
Attempt[] attempts
bool running
uint16 error_code  # an ErrorCode, once it has stopped running
string error_msg
