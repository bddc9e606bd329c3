# A skill with its arguments.
string skill        # its name in the skill file, or "done"
string[] arguments  # names of objects and places, in the skill file's order
string text         # as the language model reads it
