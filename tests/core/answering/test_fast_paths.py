"""Each quick way of counting, against a plain one."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction import FeatureHasher
from sklearn.feature_extraction.text import TfidfTransformer

from core.answering.relevance import measure_overlap
from core.classifying.classifier import learn_rarity, weigh_counts
from core.classifying.features import HASH_SIZE, count_hashes
from core.index.vocabulary import hash_grams, hash_texts

TEXT = st.text("ab1 -异响😀é", max_size=12)
BAGS = st.lists(st.lists(TEXT, max_size=6), min_size=1, max_size=5)
RARITY = np.random.default_rng(0).uniform(1, 5, 2**19)


@given(TEXT, st.lists(TEXT, min_size=1, max_size=4))
def test_texts_overlap_a_question_together_as_they_do_one_by_one(question, texts):
    asked, found = (
        set(hash_grams(question)),
        measure_overlap(hash_grams(question), hash_texts(texts), len(texts), RARITY),
    )

    def weigh(grams, power):
        return sum(RARITY[gram] ** power for gram in grams)

    for held, coverage, cosine in zip(map(set, map(hash_grams, texts)), found.coverage, found.cosine, strict=True):
        assert coverage == pytest.approx(weigh(asked & held, 1) / (weigh(asked, 1) or 1), 1e-4)
        assert cosine == pytest.approx(weigh(asked & held, 2) / (weigh(asked, 2) * weigh(held, 2) or 1) ** 0.5, 1e-4)


@given(BAGS, BAGS, st.booleans())
def test_features_are_hashed_and_weighed_as_in_the_classifiers_that_scikit_learn_made(taught, met, smooth):
    taught, hasher = [["a"], *taught], FeatureHasher(HASH_SIZE, input_type="string", alternate_sign=False)
    columns, rarity = learn_rarity(count_hashes(taught), smooth=smooth)

    def spread(bags):
        counts = hasher.transform(bags).todok()
        return np.array([[counts[row, column] for column in columns] for row in range(len(bags))])

    plain = TfidfTransformer(smooth_idf=smooth, sublinear_tf=True).fit(spread(taught)).transform(spread(met))
    assert weigh_counts(count_hashes(met), columns, rarity).toarray() == pytest.approx(plain.toarray())
