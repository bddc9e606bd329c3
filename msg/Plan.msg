# All that has happened in one request or tree so far.
std_msgs/Header header
string instruction
bool dry_run
string verdict  # clear, ambiguous or infeasible, as first judged; empty without triage
string reason   # why it is not clear
Question[] questions
Decision[] decisions
Attempt[] attempts  # the latest 200
uint32 earlier_attempts  # how many came before those
TreeNode[] tree     # of execute_tree, in the order of its file
string failed_node  # the label of the node that is to blame, once the tree has failed
uint32 replans      # how often SayCan took a part of the tree over, once it has ended
bool running
uint16 error_code  # an ErrorCode, once it has stopped running
string error_msg
