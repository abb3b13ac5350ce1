version: "3.1"

rules:
  - rule: Answer a question
    steps:
      - intent: ask
      - action: action_ask
  - rule: A car alone shows its most asked problems
    steps:
      - intent: name_car
      - action: action_name_car
  - rule: Ask the same of another car
    steps:
      - intent: change_car
      - action: action_change_car
  - rule: Ask the same of all cars
    steps:
      - intent: clear_car
      - action: action_clear_car
  - rule: Show what is asked most
    steps:
      - intent: list_problems
      - action: action_list_problems
  - rule: Show the question's demands
    steps:
      - intent: list_related
      - action: action_list_related
  - rule: Ask for the symptom
    steps:
      - intent: report_trouble
      - action: action_report_trouble
  - rule: Add a detail to the question
    steps:
      - intent: narrow
      - action: action_narrow
  - rule: Open an item by its place
    steps:
      - intent: choose
      - action: action_choose
  - rule: Open a solution by its place
    steps:
      - intent: choose_solution
      - action: action_choose_solution
  - rule: Open the source thread
    steps:
      - intent: show_source
      - action: action_show_source
  - rule: Quote members' prices
    steps:
      - intent: ask_price
      - action: action_ask_price
  - rule: Never declare a car safe
    steps:
      - intent: ask_if_safe
      - action: action_ask_if_safe
  - rule: Move on from a fix that did not help
    steps:
      - intent: rule_out
      - action: action_rule_out
  - rule: Show the next page
    steps:
      - intent: more
      - action: action_more
  - rule: Go back
    steps:
      - intent: back
      - action: action_back
  - rule: Explain
    steps:
      - intent: help
      - action: action_help
  - rule: Greet
    steps:
      - intent: greet
      - action: action_greet
  - rule: Take thanks
    steps:
      - intent: thank
      - action: action_thank
  - rule: Wait for the next question
    steps:
      - intent: acknowledge
      - action: action_acknowledge
  - rule: Forget the car and the question
    steps:
      - intent: start_over
      - action: action_start_over
  - rule: Switch to Chinese
    steps:
      - intent: speak_chinese
      - action: action_speak_chinese
  - rule: Switch to English
    steps:
      - intent: speak_english
      - action: action_speak_english
  - rule: Count a complaint as a vote
    steps:
      - intent: complain
      - action: action_complain
  - rule: Pass on the wish for a person
    steps:
      - intent: ask_for_person
      - action: action_ask_for_person
  - rule: Show what else to check
    steps:
      - intent: list_checks
      - action: action_list_checks
  - rule: Name whom to ask
    steps:
      - intent: list_experts
      - action: action_list_experts
  - rule: Show what is rising
    steps:
      - intent: list_rising
      - action: action_list_rising
  - rule: Offer threads to read
    steps:
      - intent: recommend_threads
      - action: action_recommend_threads
  - rule: Take a reply that narrows nothing
    steps:
      - intent: cannot_tell
      - action: action_cannot_tell
  - rule: Show what a button stands for
    steps:
      - intent: press
      - action: action_press
