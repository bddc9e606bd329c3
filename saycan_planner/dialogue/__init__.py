"""Before acting: is the request clear, ambiguous or infeasible, and what is there to ask?"""
