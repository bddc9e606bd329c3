# What the planner asks about an ambiguous request. Reply through answer_question.
std_msgs/Header header
uint32 id         # counts from 1 for as long as the planner runs; 0 if an expert answered
string text
string[] options  # full names, in the order of the text; a reply need not be one of them
bool open         # the planner is waiting for a reply
string answer     # empty until one has come
string expert     # the expert that answered instead of the person, if any
