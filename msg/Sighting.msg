# Objects that lie at a place.
string place
string[] objects  # a name appears once for each object that has it
bool complete     # no other object lies there
