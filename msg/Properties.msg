# The properties of one object or person, as a scene file gives them.
string owner     # its name
string[] names
string[] values  # one for each name: a word, a number, "true" or "false"
