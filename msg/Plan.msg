# The progress of one request or tree.
std_msgs/Header header
string instruction
bool dry_run
string meaning  # how the request was read, in the goal language; empty without a reader
string verdict  # clear, ambiguous or infeasible; it may change while the request runs
string reason   # why it is not clear
Question[] questions
Speech[] said
Decision[] decisions
Attempt[] attempts  # the latest 200
uint32 earlier_attempts  # how many came before those
TreeNode[] tree     # of execute_tree, in the order of its file
string failed_node  # the label of the node that caused the failure, once the tree has failed
uint32 replans      # how often SayCan took over a part of the tree; set at the end
bool running
uint16 error_code  # an ErrorCode, once it has stopped running
string error_msg
