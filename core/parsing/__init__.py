"""The one parser of questions: cars, terms and the kind of answer wanted."""
