# By suite and corpus: the lines of our training data that a suite has too. See test_leaks.py.
shipped:
  voice.jsonl:
    reading: [halt]
  drawers.jsonl:
    triage: [open the drawer]
  tabletop.jsonl:
    triage: [put the red block in the white bowl]
  questions_unseen.jsonl:
    experts: [which piece matters most to you]
outside:
  kitchen101.jsonl:
    triage: [go to the table]
  mobile_manipulation.txt:
    triage: [bring me something to eat]
  saycan_initial_condition_for_dataset_v0.tsv:
    triage: [go to the table]
  saycan_plan_v0_l.tsv:
    triage: [go to the table]
