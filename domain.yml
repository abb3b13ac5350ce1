version: "3.1"

intents:
  - ask
  - name_car
  - change_car
  - clear_car
  - list_problems
  - list_related
  - report_trouble
  - narrow
  - choose
  - choose_solution
  - show_source
  - ask_price
  - ask_if_safe
  - rule_out
  - more
  - back
  - help
  - greet
  - thank
  - acknowledge
  - start_over
  - speak_chinese
  - speak_english
  - complain
  - ask_for_person
  - list_checks
  - list_experts
  - list_rising
  - recommend_threads
  - cannot_tell
  # A button. Only the conversation service can send it.
  - press

# The parser finds these. Rules go by the intent alone, and actions read the entities.
entities:
  - car: {influence_conversation: false}
  - topic: {influence_conversation: false}
  - part: {influence_conversation: false}
  - symptom: {influence_conversation: false}
  - condition: {influence_conversation: false}
  - repair: {influence_conversation: false}
  - aspect: {influence_conversation: false}
  - code: {influence_conversation: false}
  - build: {influence_conversation: false}
  - ordinal: {influence_conversation: false}

slots:
  # The names of the car and the topic under discussion. Actions settle both, since a follow-up may name neither.
  car:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: car, intent: [ask, name_car, change_car, list_problems, report_trouble]}
  topic:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: topic, intent: ask}
  # The catalogue key of the car that the next question is about.
  car_key:
    type: text
    influence_conversation: false
    mappings: [{type: custom}]
  # The car of the page that the user last wrote from.
  page_car:
    type: text
    influence_conversation: false
    mappings: [{type: custom}]
  # The example questions of the last reply that had buttons.
  examples:
    type: any
    mappings: [{type: custom}]
  # What is on the screen, and the last screen of the question before (see actions/views.py).
  view:
    type: any
    mappings: [{type: custom}]
  earlier_view:
    type: any
    mappings: [{type: custom}]

actions:
  - action_ask
  - action_name_car
  - action_change_car
  - action_clear_car
  - action_list_problems
  - action_list_related
  - action_report_trouble
  - action_narrow
  - action_choose
  - action_choose_solution
  - action_show_source
  - action_ask_price
  - action_ask_if_safe
  - action_rule_out
  - action_more
  - action_back
  - action_help
  - action_greet
  - action_thank
  - action_acknowledge
  - action_start_over
  - action_speak_chinese
  - action_speak_english
  - action_complain
  - action_ask_for_person
  - action_list_checks
  - action_list_experts
  - action_list_rising
  - action_recommend_threads
  - action_cannot_tell
  - action_press

# The conversation service starts new sessions itself, by the number of turns.
session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
