"""The steps of an answer: demands, matching, solutions and conclusions."""
