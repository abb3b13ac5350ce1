"""Whether a text is a question, how its writer feels, and what they want to know."""

from core.classifying.classifier import Classifier, predict_together
from core.classifying.teaching import learn_questions, load_classifier

__all__ = ["Classifier", "learn_questions", "load_classifier", "predict_together"]
