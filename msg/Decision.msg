# One iteration of the decision loop. The first score is chosen, unless its product is zero.
std_msgs/Header header
uint32 number        # counts from 1 in each request
SkillScore[] scores  # the best few, best first
string note          # the goal or explanation behind the language scores
float64 seconds      # wall time that the decision took
