# The values of every error_code field in this package.
uint16 NONE=0
uint16 FAILED=1           # worth another try
uint16 NOT_FOUND=2        # the object is not at this place
uint16 INFEASIBLE=3       # another try would not help
uint16 DROPPED=4          # the object left the gripper
# From a skill server, the codes below end the whole request.
uint16 TIMEOUT=5
uint16 CANCELED=6
uint16 UNAVAILABLE=7      # a server, sensor or model does not answer
uint16 INVALID_REQUEST=8
uint16 BUSY=9
uint16 STEP_LIMIT=10
uint16 STOPPED=11         # by the command gate
# These end a request before anything has moved.
uint16 REFUSED=12         # it needs an object or a skill that the robot lacks
uint16 UNANSWERED=13      # a question got no reply
uint16 UNCLEAR=14         # the replies did not resolve the ambiguity
uint16 WITHDRAWN=15       # a reply withdrew the request
uint16 STAFF_CALLED=16    # by a behavior tree, or at a call for help
uint16 NO_TASK=17         # small talk or a stop: nothing was asked for
