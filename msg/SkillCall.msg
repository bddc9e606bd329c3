# A skill with its arguments.
string skill        # its name in the skill file, or "done"
string[] arguments  # names of objects, places and people, or free text, in the skill file's order
string text         # as the language model reads it
bool is_particular  # a certain object is meant, and no namesake will do
