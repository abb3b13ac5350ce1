"""Converts an encoder for `quick_encoder`, and keeps the result only if it agrees with the original.

python -m core.text.converting MODEL FOLDER
"""

import shutil
import sys
from pathlib import Path
from typing import Any, get_args

import onnx
import torch

from core.text.encoder import MAX_TOKENS, Encoder, Role, open_model
from core.text.quick_encoder import DETAILS, MODEL, TOKENIZER, UNFIT, Details, QuickEncoder

# The weights stay in float32: rounding each tensor to 8 bits is 2.5 times as quick, but leaves a cosine of 0.92.
LEAST_COSINE = 0.998  # to the original, which may run in bfloat16
PROBES = (
    "刹车异响",
    "Accord shakes when braking at 60 mph?",
    "冷车启动发动机哒哒响，热车就好了。 The idle is rough. " * 30,
)


class _Pooler(torch.nn.Module):
    """A model with plain tensors in and out: its own pooling, and the sum of its tokens."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        output = self.model({"input_ids": ids, "attention_mask": mask, "modality": "text"})
        return output["sentence_embedding"], (output["token_embeddings"] * mask.unsqueeze(-1)).sum(dim=1)


def convert(name: str, folder: Path) -> Details:
    """Write a model's graph and its tokenizer."""
    model: Any = open_model(name, dtype="float32", attn_implementation="eager").eval()
    # The table of tokens is most of a multilingual model.
    model[0].auto_model.get_input_embeddings().half().register_forward_hook(lambda _, __, rows: rows.float())
    batch, axes, plain = model.preprocess(list(PROBES[:2])), {0: "texts", 1: "tokens"}, folder / "plain.onnx"
    torch.onnx.export(
        _Pooler(model).eval(),
        (batch["input_ids"], batch["attention_mask"]),
        plain,
        input_names=["ids", "mask"],
        output_names=["pooled", "summed"],
        dynamic_axes={"ids": axes, "mask": axes},
        dynamo=False,
    )
    onnx.save(onnx.load(plain), folder / MODEL, save_as_external_data=True, location="weights")  # which are mapped
    plain.unlink()
    model.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER), pretty=False)
    return Details(
        size=model.get_embedding_dimension(),
        longest=model.max_seq_length or MAX_TOKENS,
        prompts=model.prompts,
        padding=model.tokenizer.pad_token_id or 0,
    )


def main(name: str, folder: Path) -> None:
    """Convert in a draft folder, and publish the details last. A fault of the disk is tried again next time."""
    original, draft = Encoder(name), folder / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        (draft / DETAILS).write_text(convert(name, draft).model_dump_json(), "utf-8")
        quick = QuickEncoder(draft)
        pairs = ((quick.encode(PROBES, role=role), original.encode(PROBES, role=role)) for role in get_args(Role))
        if not (cosine := min((ours * theirs).sum(axis=1).min() for ours, theirs in pairs)) >= LEAST_COSINE:
            raise ValueError(f"its cosine to the original is {cosine:.4f}")
        for path in sorted(draft.iterdir(), key=lambda path: path.name == DETAILS):
            path.replace(folder / path.name)
    except (OSError, MemoryError):
        raise
    except Exception as error:  # each kind of model fails to be traced in a way of its own
        (folder / UNFIT).write_text(repr(error), "utf-8")
    finally:
        shutil.rmtree(draft)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
