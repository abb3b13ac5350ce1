# The bot's English lines. To change one, put it under the same name in HOME/wording/en.yml.
# A line named NAME_one is used when {count} is 1.

# Small talk
welcome: >-
  Hello! Tell me your car and what it is doing, and I will look up how other owners fixed it.
  Buying? I can also compare cars by what their owners say.
help: |-
  I gather the causes and fixes that forum members found. Name your car and the symptom, then carry on:
  • Add a detail: “only when cold”, “I already replaced the spark plugs”
  • Change the car: “what about the Camry?”, “any car”
  • Look closer: “the second one”, “show the source”, “how much?”
  • Go further: “what else should I check?”, “who knows about this?”, “what's trending?”, “for you”
  • Before you buy: “Civic vs Corolla”, “is the Civic a good car?”, “which car should I buy for 10k?”
  • Move about: “more”, “back”, “start over”, “talk to a person”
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
one_thread: 1 thread
confirmed: "{count} owners confirmed the fix"
confirmed_one: 1 owner confirmed the fix
failed: "{count} tried it without success"
not_named: Nobody in these threads names the {label} as the cause, though that does not rule it out.
tried_report: I already replaced the {label}
already_tried: you have tried this
solution_heading: "{label} · {counts}"
outcome_confirmed: confirmed by the owner
outcome_failed: did not help
in_other_language: in Chinese

# The problem as understood, and follow-ups
also_known: "Also noted: {facts}"
known_tried: tried {labels}
known_absent: not {labels}
change: "{told} {effect}"
detail_added: "Added: {words}."
detail_noted: Noted, though the threads do not tell the causes apart by that.
detail_corrected: "Corrected to: {words}."
solution_set_aside: "Set aside: {words}."
quote_set_aside: Set aside.
same_lead: “{label}” still comes first.
new_lead: “{label}” now comes first.
none_left: Members name nothing that you have not tried or ruled out.
remarks_where: "{label}: where it is"
remarks_check: "{label}: how members check it"
remarks_diy: "{label}: doing it yourself"
remarks_severity: "{label}: how serious it is"
remarks_about: "{label}: what members say on that"
no_remarks: I found nothing on that in what members wrote about this.
no_solution_open: I have no fix for this problem yet, so I cannot tell you that. Add a detail, or ask for a person.
read_solution: Read about “{label}”
fixed: Glad it is fixed, and thanks for telling me! Do tell the forum what it was.
fix_recorded: Glad it is fixed, and thanks for telling me! I have noted that “{label}” did it.
other_fix: "If it was one of these, pick it:"
code: "{code}: {meaning}."
unknown_code: I do not know {code} itself. Its first characters point to {meaning}.

# The staff, and votes
pinned: Verified answer from our staff
only_pinned: The forum's members have written nothing on this.
voted_helpful: Thanks, glad it helped! Once it is sorted, do tell the forum how it went.
voted_unhelpful: "Sorry about that, and thanks for telling me. Add a detail, try other words, or pick one of these:"
person_asked: I will look for a member of staff.

# Check this too, and the separating question
checks: "Check this too:"
no_checks: The forum names nothing else along with this, beyond the solutions. Add a detail, or go on from here.
named_together: named with it in {count} threads
guess: a guess, as no thread links the two
check_heading: "Check this too: {label}"
check_evidence: "{count} threads, on any car, name “{label}” along with “{problem}”. That need not make it the cause. For example:"
check_guess: >-
  This is only a guess. No thread names “{label}” along with “{problem}”,
  but the forum discusses the two beside the same parts and repairs.
separate_either: "No cause stands out yet. When is it worse: {options}?"
separate_when: "No cause stands out yet. When does it happen: {options}?"
separate_which: "No cause stands out yet. Which describes the {about} best: {options}?"
points_to: "on any car, most often: {solution}"
cannot_separate: Then the threads cannot tell these causes apart. Go through them in order, or add any other detail.

# Members
experts_heading: "{subject}: members to ask"
expert_answered: answered in {count} such threads
expert_answered_one: answered in 1 such thread
expert_answered_any: answered in {count} threads
expert_answered_any_one: answered in 1 thread
expert_on_car: "{count} on the {car}"
expert_accepted: "{count} accepted"
expert_last: last answer {date}
expert_thread: one that they answered
experts_hint: I cannot contact members. Mention them when you post your question on the forum.
experts_demo_hint: These members are made up, like the demo forum. On a real forum I name only those whom you can reach.
no_experts: I know of no member whom you could reach about this.
for_you: For you
for_your_interests: "Well answered threads on what you have been asking about:"
for_anyone: "You have asked nothing yet, so here are some of the best answered threads:"
nothing_for_you: I have no answered threads to offer on what you have asked so far.
because: you asked about {labels}
has_accepted: has an accepted answer
answer_count: "{count} answers"
answer_count_one: 1 answer

# Rising problems
rising_heading: "{subject}: rising problems"
trend_rising: "In the {weeks} weeks to {date}, {count} members asked questions. These came up more than before, beyond chance:"
trend_steady: In the {weeks} weeks to {date}, {count} members asked questions, and no problem rose beyond chance.
trend_too_few: >-
  There are too few questions to tell a trend: {count} in the {weeks} weeks to {date},
  and {before} in the months before.
trend_too_few_ever: There are too few dated questions to tell a trend.
trend_no_dates: These threads have no dates, so I cannot tell what is rising.
rise: up from {before} to {now} ({count} members)
chart_caption: Share of each week's askers, {since} to {until}
forecast: forecast

# Buyers
review_of: What owners think of the {car}
compared: "From the threads that give an owner's verdict ({counts}):"
threads_on: "{car}: {count}"
verdicts: "{count} threads: {sides}"
positive: "{count} positive"
negative: "{count} negative"
neutral: "{count} neutral"
side_positive: positive
side_negative: negative
side_neutral: neutral
too_few_verdicts: too few threads to say ({count})
leader: the {car} is praised more
no_leader: no clear winner
one_sided: too few threads to compare
likes: "Owners like:"
dislikes: "Owners dislike:"
mixed: "Owners disagree on:"
opinions_only: These are members' opinions, not measurements.
opinions_sampled: These are members' opinions, not measurements. The counts are of the threads that I read, which are not all.
cannot_compare: >-
  Too few threads give an owner's verdict for a fair comparison ({counts}).
  I need {fewest} on the same aspect for each car.
cannot_review: "Too few threads give an owner's verdict to sum up ({counts}). I need {fewest} on one aspect."
little_said: "What single members say of the {car}:"
picks_heading: Cars that members recommend
picks: "From {count} threads that asked for much the same:"
picks_one: "From one thread that asked for much the same:"
picks_loose: Too few threads name this budget, so some of these name none.
picks_hint: Prices may have changed since. To narrow it down, give a budget or a body type.
recommended: recommended in {count} threads
recommended_one: recommended in 1 thread
warned: warned against in {count}
cannot_recommend: >-
  I found no thread in which members recommend a car for this.
  Try another budget or body type, or name two cars to compare.
no_car_prices: I do not know what cars sell for. Ask “what about value?” to hear what owners think of the price.
used: used
# How a buyer's follow-up is written down, and how a lone sum is read as a budget.
wish_compare: "{subject}"
wish_opinion: How is the {subject}?
wish_recommend: Which car should I buy? {subject}
budget: budget {sum}

# No solution
unanswered: "Others asked something similar, but I found no solution in their threads:"
answers_not_stored: "Others asked something similar. The forum has replies that I do not hold, so look there:"
replies_on_forum: "{count} more replies on the forum"
replies_on_forum_one: 1 more reply on the forum
leads: "Members with similar problems checked these. They are leads, not answers:"
lead_threads: in {count} threads on similar problems
lead_threads_one: in 1 thread on a similar problem
only_a_lead: These threads are about neighbouring problems, so this may not be your cause.
post_it: "You could post this on the forum:"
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
solved: Solved thread
ending: How the asker fixed it
ending_named: "How the asker fixed it: {labels}"
no_replies: Nobody has replied to this thread.
no_stored_replies: I hold no replies to this thread.

# Notices
stop: >-
  Stop safely and get help. Once stopped, switch off and wait away from the car and the traffic.
  Do not drive on: call roadside assistance, or the emergency services if there is fire or anyone is in danger.
safety: "This can affect safety: have it checked before driving."
early: I am still reading this forum, so my answers will soon be better.
demo: "Demo forum: these posts are model-written, not real owners' experience."
widened_to_brand: This draws on threads about other {brand} models than the {car}.
widened_to_all: This draws on threads about other cars than the {car}.
loose: "No thread answers this. These are the nearest:"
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
check_too: Check this too
separate: Narrow it down
look_up: Look up “{words}”
experts: Who knows about this?
rising: What's trending?
rising_anywhere: Trending on all cars
more_aspects: More aspects
all_aspects: All aspects
more_cars: More cars
back: Back
helpful: Helpful
unhelpful: Not helpful
person: Talk to a person

# The terminal
terminal_hint: Type a number to choose, and Ctrl-D to leave.
open_demand: "To open “{label}”: {command}"
sources: "Sources:"

# Punctuation
versus: " vs "
quoted: “{words}”
either: "{others} or {last}"
sentence_joint: ". "
list_joint: ", "
name_joint: ", "
