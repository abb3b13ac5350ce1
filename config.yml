recipe: default.v1
assistant_id: carlore
language: zh

pipeline:
  - name: carlore_rasa.extractor.ParserEntityExtractor
  - name: carlore_rasa.tokenizer.MarkingTokenizer
    marked: [car, symptom, part, condition, ordinal]
  - name: CountVectorsFeaturizer
    analyzer: word
    max_ngram: 2
  # For typos and inflections of English words.
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 3
    max_ngram: 3
  - name: LogisticRegressionClassifier
    max_iter: 500
    ranking_length: 0
  - name: carlore_rasa.guard.IntentGuard
    # What a message is when no command fits it.
    open_intent: ask
    min_confidence: 0.4
    # A message with one of these is a question, unless the intent below `may` hold it or `needs` one of them.
    question_entities: [car, symptom, part, condition, aspect, code]
    # Lengths are in words, two Chinese characters to one. No command is longer than this.
    max_words: 14
    # A command may hold this many words that its examples lack, if they are no more than this share of it.
    foreign_words: 2
    foreign_share: 0.34
    # A word that so many intents use ("the", 的) is foreign to none.
    filler_intents: 5
    # An intent can have its own limits, and `may` can name single terms of the lexicon.
    intents:
      name_car: {needs: [car], foreign_words: 0.5}
      change_car: {needs: [car], foreign_words: 1, min_confidence: 0.7}
      list_problems: {may: [car, reliability], foreign_words: 1}
      report_trouble: {may: [car], foreign_words: 0.5}
      # A detail looks much like a short question, so a doubt goes against it.
      narrow: {needs: [condition, part, build, code, repair], may: [symptom], foreign_words: 1, min_confidence: 0.6}
      ask_for_person: {may: [car], foreign_words: 1}
      complain: {foreign_words: 1, min_confidence: 0.6}
      list_checks: {foreign_words: 1}
      list_experts: {may: [car, symptom, part, condition, aspect, code], foreign_words: 1, min_confidence: 0.7}
      list_rising: {may: [car], foreign_words: 1, min_confidence: 0.6}
      recommend_threads: {foreign_words: 0.5}
      cannot_tell: {foreign_words: 1, min_confidence: 0.6}
      rule_out: {foreign_words: 0.5}
      clear_car: {foreign_words: 1, min_confidence: 0.45}
      start_over: {foreign_words: 1, min_confidence: 0.7}
      show_source: {foreign_words: 1}
      help: {foreign_words: 0.5, min_confidence: 0.6}
      greet: {foreign_words: 1}
      thank: {foreign_words: 1}
      acknowledge: {foreign_words: 1}
      choose: {needs: [ordinal], foreign_words: 1}
      choose_solution: {needs: [ordinal], foreign_words: 1}
      ask_price: {may: [aspect, part], foreign_words: 1}
      ask_if_safe: {may: [symptom, part, condition, road_trip, towing, crash_safety], foreign_words: 1}

policies:
  - name: RulePolicy
    enable_fallback_prediction: false
