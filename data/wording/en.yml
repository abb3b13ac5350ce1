# The bot's English lines. To change one, put it under the same name in HOME/wording/en.yml.
# A line named NAME_one is used when {count} is 1.

# Small talk
welcome: Hello! Tell me your car and what it is doing, and I will look up how other owners fixed it.
help: |-
  I gather the causes and fixes that forum members found. Name your car and the symptom, then carry on:
  • Add a detail: “only when cold”, “I already replaced the spark plugs”
  • Change the car: “what about the Camry?”, “any car”
  • Look closer: “the second one”, “show the source”, “how much?”
  • Move about: “more”, “back”, “start over”
examples: "You could try:"
thanked: You're welcome! Once it is fixed, do tell the forum what it was.
acknowledged: All right. Ask whenever you like.

# Asking the user
ask_symptom: What exactly is it doing? Tell me about any noise, shake or warning light, and when it happens.
ask_car: Which car do you have?
which_car: Which one do you mean?
name_a_car: This covers all cars. Tell me your car for a closer answer.
or_describe: Pick one, or describe your own problem.
car_cleared: All right, any car. What would you like to know?
ask_first: First tell me your car and what it is doing.

# Answers
heading: "{subject}: {count} questions on the forum"
all_cars: All cars
demands: "Owners ask most about:"
support: "{share} ({count} questions)"
solutions_fault: "Causes and fixes, from {count} threads:"
solutions_fault_one: "Causes and fixes, from one thread:"
solutions_fact: "What members say, in {count} threads:"
solutions_fact_one: "What members say, in one thread:"
solutions_howto: "How members do it:"
further_solutions: "Members also mention:"
threads: "{count} threads"
threads_one: one member's suggestion
answers: "{count} threads"
answers_one: one member's answer
confirmed: "{count} owners confirmed the fix"
confirmed_one: 1 owner confirmed the fix
failed: "{count} tried it without success"
not_named: Nobody in these threads names the {label} as the cause, though that does not rule it out.
# Added to the question when the user says that the open solution did not help.
tried_report: I already replaced the {label}
already_tried: you have tried this
solution_heading: "{label} · {counts}"
outcome_confirmed: confirmed by the owner
outcome_failed: did not help
in_other_language: in Chinese

# The staff, and votes
pinned: Verified answer from our staff
only_pinned: The forum's members have written nothing on this.
voted_helpful: Thanks, glad it helped! Once it is sorted, do tell the forum how it went.
voted_unhelpful: Sorry about that, and thanks for telling me. Add a detail or try other words, or choose a way on.
person_asked: I will look for a member of staff.

# No solution
unanswered: "Others asked something similar, but I found no solution in their threads:"
answers_not_stored: "Others asked something similar. The forum has replies that I do not hold, so look there:"
replies_on_forum: "{count} more replies on the forum"
replies_on_forum_one: 1 more reply on the forum
nothing: "I found nothing on this in the forum. Try other words, or post this question there:"
nothing_of_cars: >-
  I found nothing on this. I only know what members have written about their cars.
  If it is about a car, try other words, or post this question on the forum:
nothing_on_car: Nobody has asked about the {car} yet. Describe the problem, and I will look among other cars.
draft: |-
  [{car}] {question}
  Does anyone know? Thanks!
draft_fault: |-
  [{car}] {question}
  Year and mileage: ____
  When it happens: ____
  Already checked or replaced: ____
  Has anyone had this, and what fixed it?
draft_no_car: your car

# Prices and safety
prices_heading: "{labels}: prices that members mention"
prices_vary: Prices vary with the date, the place and the parts.
no_prices: Nobody names a price in these threads.
price_needs_solution: Tell me the problem first. Once there is a fix, I can look up what members paid.
undated: no date
cannot_judge: >-
  Forum posts cannot tell whether your car is fit to drive, even where others had no trouble.
  Have a mechanic check it before you decide.
stop_signs: >-
  If the brakes or steering feel wrong, it runs hot, you smell fuel or a red warning light is on,
  pull over and call for assistance.

# Threads
by_asker: Asker
by_member: Member
accepted: accepted answer
no_replies: Nobody has replied to this thread.
no_stored_replies: I hold no replies to this thread.

# Notices
safety: "This can affect safety: have it checked before driving."
demo: "Demo forum: these posts are model-written, not real owners' experience."
widened_to_brand: Too few threads on the {car}, so I widened the search to other {brand} models.
widened_to_all: Too few threads on the {car}, so I widened the search to all cars.
loose: No thread is about exactly this, so these come from the nearest ones.
other_language: Too few English threads, so some of this comes from Chinese ones.
more_on_forum: The forum has {count} more replies than are stored here.
more_on_forum_one: The forum has 1 more reply than is stored here.
expired: That button has expired, as the forum may have changed. Please ask again.

# Moving about
no_more: That is all I have. You could add a detail, such as when it happens or what you have replaced.
no_more_here: There is no more here. Say “back” to see the rest.
no_way_back: This is the first screen. Just ask a new question.
no_such_item: There is no such item. Pick one of the numbers shown, or ask a question.

# Messages that are not answered
blank: That message was empty. Tell me your car and what it is doing.
no_commands: I take no slash commands here. Just say it, such as “help” or “start over”.
too_long: That message is too long. Please keep it within {limit} characters.
unavailable: Sorry, I cannot answer just now. Please try again in a moment.

# Buttons
more_solutions: More solutions
more_demands: More problems
more_threads: More threads
read_on: Read on
related: People also ask
common_problems: Common {car} problems
prices: How much?
back: Back
helpful: Helpful
unhelpful: Not helpful
person: Talk to a person

# The terminal
terminal_hint: Type a number to choose, and Ctrl-D to leave.
open_demand: "To open “{label}”: {command}"
sources: "Sources:"

# Punctuation
sentence_joint: ". "
list_joint: ", "
name_joint: ", "
