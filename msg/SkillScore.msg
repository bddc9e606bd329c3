SkillCall call
float64 language    # p(skill | request, steps so far)
float64 affordance  # p(success | camera, state)
float64 combined    # their product
