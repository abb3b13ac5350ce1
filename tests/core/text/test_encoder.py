"""The converted encoder against its original, and what becomes of a model that cannot be converted."""

from functools import partial

import numpy as np
import pytest
import torch
from huggingface_hub import cached_assets_path
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import BoW
from transformers import AutoModel, AutoTokenizer

from core.text.converting import Original, convert_model
from core.text.embedding import UNFIT, Converted, locate_converted
from core.text.encoder import load_encoder

TEXTS = ["迈腾过减速带前轮咯噔响", "", "shakes", "My Jazz hums at 50 after new tyres.", "The idle is rough. " * 20]


def test_the_encoder_pools_as_its_model_says_and_agrees_with_plain_float32_in_any_batch(settings):
    encoder, model = load_encoder(settings.encoder), AutoModel.from_pretrained(settings.encoder, dtype="float32")
    assert isinstance(encoder, Converted)
    assert (locate_converted(settings.encoder) / "weights8").exists()
    tokenizer = AutoTokenizer.from_pretrained(settings.encoder)
    with torch.inference_mode():
        states = [model(**tokenizer([text], return_tensors="pt")).last_hidden_state[0] for text in TEXTS]
    for role, pool in (("query", lambda own: own[0]), ("mean", lambda own: own.mean(dim=0))):
        plain = torch.nn.functional.normalize(torch.stack(list(map(pool, states)))).numpy()
        alone = np.vstack([encoder.encode([text], role=role) for text in TEXTS])
        assert np.vecdot(encoder.encode(TEXTS, role=role), plain).min() > 0.999
        assert np.vecdot(alone, plain).min() > 0.999


def test_a_model_that_cannot_be_converted_runs_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.cached_assets_path", partial(cached_assets_path, assets_dir=tmp_path))
    SentenceTransformer(modules=[BoW(["brake", "noise"])], device="cpu").save(name := str(tmp_path / "words"))
    convert_model(name)
    assert (locate_converted(name) / UNFIT).exists()
    assert isinstance(encoder := load_encoder(name), Original)
    assert encoder.encode(["a noise", "brake noise"]) == pytest.approx(np.array([[0, 1], [0.5**0.5] * 2]))
