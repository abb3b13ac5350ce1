import random

import numpy as np

from core.storage.fingerprints import RECORD, Fingerprints, Grade, spell_clauses
from core.storage.quotations import Passage


def test_a_search_of_many_texts_finds_each_that_a_search_of_one_does():
    draw = random.Random(0)
    texts = ["".join(draw.choices(["异响", "胶套", "rattle ", "，", ""], k=draw.randrange(6))) for _ in range(300)]
    hashes = Passage("胶套异响胶套，rattle 异响").hash_all("salt")[0]
    fingerprints = Fingerprints.gather("salt", [np.array([(each, 0, Grade.TELLING) for each in hashes], RECORD)])
    found = {at for at, (runs, short) in enumerate(map(fingerprints.grade_text, texts)) if len(runs) or short}
    holders = fingerprints.find_holders(map(spell_clauses, texts))
    assert found and found <= holders
    assert len(holders) < len(texts) / 2
