"""A model in PyTorch, and its conversion for ONNX Runtime, which is kept only if it agrees with the original.

python -m core.text.converting MODEL
"""

import shutil
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import numpy as np
import onnx
import torch
from filelock import FileLock
from huggingface_hub import constants, get_session
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]
from onnx.helper import make_node, make_opsetid
from onnx.numpy_helper import from_array, to_array
from sentence_transformers import SentenceTransformer
from transformers.utils import logging

from core.errors import CarloreError
from core.files import load_lines
from core.text.embedding import (
    DETAILS,
    MAX_TOKENS,
    MODEL,
    TOKENIZER,
    UNFIT,
    Converted,
    Details,
    Encoder,
    Role,
    Vectors,
    locate_converted,
    open_session,
)

HUB_TIMEOUT_SECONDS = 20
LEAST_COSINE = 0.999  # to the original
PROBES = (
    "刹车异响",
    "Accord shakes when braking at 60 mph?",
    "冷车启动发动机哒哒响，热车就好了。 The idle is rough. " * 30,
)
SAMPLES, SAMPLES_A_FILE = ("kind/fault", "sentence/advice", "sentence/fact"), 12  # they show how large each input runs
STEPS = 127  # on each side of zero, in 8 bits


def _check_hub(name: str) -> None:
    """Fail in one line if the hub is out of reach, where its library would log a minute of tries."""
    validate_repo_id(name)  # a mistyped path is no reason to call out
    try:
        get_session().head(constants.ENDPOINT, timeout=HUB_TIMEOUT_SECONDS, follow_redirects=False)
    except Exception as error:  # the hub's HTTP client and its SOCKS library share no class of errors
        raise CarloreError(
            f"Cannot load the encoder {name!r}, as its hub is out of reach: check the network, and that any proxy "
            "looks like http://host:port or socks5://host:port, or set CARLORE_ENCODER to a model's folder."
        ) from error


def _open_model(name: str) -> Any:
    """Open a model from the cache, and ask the hub only for one that is not there."""
    constants.HF_HUB_DISABLE_TELEMETRY = True  # it calls the hub even for a cached model
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    options = {"dtype": "float32", "attn_implementation": "eager"}
    try:
        return SentenceTransformer(name, device="cpu", model_kwargs=options, local_files_only=True)
    except (OSError, ValueError):
        if Path(name).is_dir():
            raise
    _check_hub(name)
    return SentenceTransformer(name, device="cpu", model_kwargs=options)


def _sum_tokens(output: dict[str, torch.Tensor], mask: torch.Tensor) -> torch.Tensor:
    return (output["token_embeddings"] * mask.unsqueeze(-1)).sum(dim=1)


class _Pooler(torch.nn.Module):
    """A model with plain tensors in and out: its own pooling, and the sum of its tokens."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        output = self.model({"input_ids": ids, "attention_mask": mask, "modality": "text"})
        return output["sentence_embedding"], _sum_tokens(output, mask)


class Original(Encoder):
    """A sentence-transformers model as it was published, with its own pooling and prompts."""

    def __init__(self, name: str) -> None:
        try:
            self.model = model = _open_model(name).eval()
        except (OSError, ValueError) as error:
            raise CarloreError(
                f"Cannot load the encoder {name!r}: check the network, or set CARLORE_ENCODER to a model's folder."
            ) from error
        size, longest = model.get_embedding_dimension(), min(model.max_seq_length or MAX_TOKENS, MAX_TOKENS)
        super().__init__(Details(size=size, longest=longest, prompts=model.prompts))
        torch.set_num_threads(1)

    def _pool(self, texts: list[str], role: Role) -> Vectors:
        with self._lock:
            self.model.max_seq_length = self._count_read(role)
            batch = self.model.preprocess(texts, prompt=self.details.prompts.get(role))
        with torch.inference_mode():
            output = self.model(batch)
            pooled = _sum_tokens(output, batch["attention_mask"]) if role == "mean" else output["sentence_embedding"]
        return pooled.numpy()


def _tokenize(model: Any, texts: list[str]) -> dict[str, torch.Tensor]:
    batch = model.preprocess(texts)
    return {"ids": batch["input_ids"], "mask": batch["attention_mask"]}


def _export(model: Any, path: Path) -> None:
    # The table of tokens is most of a multilingual model.
    model[0].auto_model.get_input_embeddings().half().register_forward_hook(lambda _, __, rows: rows.float())
    batch, axes = _tokenize(model, list(PROBES[:2])), {0: "texts", 1: "tokens"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Pooler(model).eval(),
            tuple(batch.values()),
            path,
            input_names=list(batch),
            output_names=["pooled", "summed"],
            dynamic_axes=dict.fromkeys(batch, axes),
            dynamo=False,
        )


def _measure_inputs(model: onnx.ModelProto, names: list[str], original: Original) -> dict[str, Vectors]:
    """Give the usual size of each channel of some tensors, beside the largest channel of its token."""
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    session, squares = open_session(model.SerializeToString()), dict[str, Any].fromkeys(names, 1e-6)
    del model.graph.output[-len(names) :]
    for lines in (load_lines(f"examples/{name}.txt", None) for name in SAMPLES):
        for line in lines[:: len(lines) // SAMPLES_A_FILE]:
            batch = {name: tensor.numpy() for name, tensor in _tokenize(original.model, [line]).items()}
            for name, values in zip(names, session.run(names, batch), strict=True):
                shares = values / abs(values).max(axis=-1, keepdims=True)
                squares[name] += (shares**2).reshape(-1, values.shape[-1]).sum(axis=0)
    return {name: np.sqrt(own) for name, own in squares.items()}


def _round_product(
    product: onnx.NodeProto, weights: Vectors, sizes: Vectors
) -> tuple[list[onnx.NodeProto], dict[str, Any]]:
    """Give the nodes and the constants that multiply by some weights in 8 bits.

    A few channels run far above the rest, and rounding a whole tensor to one scale leaves a cosine of 0.92. So each
    token has a scale of its own, and half of a channel's excess moves into its weights, as in SmoothQuant.
    """
    moved = np.sqrt(sizes / np.linalg.norm(weights, axis=1).clip(min=1e-6))
    weights = weights * moved[:, None]
    scales = abs(weights).max(axis=0).clip(min=1e-12) / STEPS
    constants = {
        "evening": 1 / moved,
        "last": np.array([-1]),
        "step": np.array(1 / STEPS, np.float32),
        "zero": np.array(STEPS + 1, np.uint8),
        "weights": np.round(weights / scales).astype(np.int8),
        "scales": scales,
        "weights_zero": np.array(0, np.int8),
    }
    steps = {
        "even": ("Mul", "input", "evening"),
        "size": ("Abs", "even"),
        "peak": ("ReduceMax", "size", "last"),
        "share": ("Div", "even", "peak"),
        "rounded": ("QuantizeLinear", "share", "step", "zero"),
        "sums": ("MatMulIntegerToFloat", "rounded", "weights", "step", "scales", "zero", "weights_zero"),
        "output": ("Mul", "sums", "peak"),
    }
    names = {name: f"{product.output[0]}/{name}" for name in (*constants, *steps)}
    names |= {"input": product.input[0], "output": product.output[0]}
    nodes = [
        make_node(kind, [names[each] for each in inputs], [names[made]], domain="com.microsoft" * (made == "sums"))
        for made, (kind, *inputs) in steps.items()
    ]
    return nodes, {names[name]: value for name, value in constants.items()}


def _round_model(model: onnx.ModelProto, original: Original) -> None:
    """Have a graph multiply by its weights in 8 bits, which is more than twice as quick."""
    graph, weights = model.graph, {tensor.name: tensor for tensor in model.graph.initializer}
    products = {at: n for at, n in enumerate(graph.node) if n.op_type == "MatMul" and n.input[1] in weights}
    sizes = _measure_inputs(model, sorted({node.input[0] for node in products.values()}), original)
    for at, product in reversed(products.items()):
        nodes, constants = _round_product(product, to_array(weights[product.input[1]]), sizes[product.input[0]])
        graph.initializer.extend(from_array(value, name) for name, value in constants.items())
        del graph.node[at]
        for node in reversed(nodes):
            graph.node.insert(at, node)
    for name in {node.input[1] for node in products.values()} - {name for node in graph.node for name in node.input}:
        graph.initializer.remove(weights[name])
    model.opset_import.append(make_opsetid("com.microsoft", 1))


def _convert(original: Original, folder: Path) -> None:
    """Write a model in 8 bits or, if that strays from the original, in 32."""
    expected, plain = {role: original.encode(PROBES, role=role) for role in get_args(Role)}, folder / "plain.onnx"
    _export(original.model, plain)
    tokenizer = original.model.tokenizer
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER), pretty=False)
    details = original.details.model_copy(update={"padding": tokenizer.pad_token_id or 0})
    (folder / DETAILS).write_text(details.model_dump_json(), "utf-8")
    for bits in (8, 32):
        model = onnx.load(plain)
        if bits == 8:
            _round_model(model, original)
        onnx.save(model, folder / MODEL, save_as_external_data=True, location=f"weights{bits}")  # which are mapped
        converted = Converted(folder)
        cosines = [(converted.encode(PROBES, role=role) * own).sum(axis=1) for role, own in expected.items()]
        if np.min(cosines) >= LEAST_COSINE:
            plain.unlink()
            return
        (folder / f"weights{bits}").unlink()
    raise ValueError(f"its cosine to the original is {np.min(cosines):.4f}")


def convert_model(name: str) -> None:
    """Convert in a draft folder, and publish the details last. A fault of the disk is tried again next time."""
    original = Original(name)
    if not (folder := locate_converted(name)):
        return
    with FileLock(folder / "lock"):
        if (folder / DETAILS).exists():
            return
        print("Preparing the encoder. This is done once.", file=sys.stderr)
        shutil.rmtree(draft := folder / "draft", ignore_errors=True)
        draft.mkdir()
        try:
            _convert(original, draft)
            for path in sorted(draft.iterdir(), key=lambda path: path.name == DETAILS):
                path.replace(folder / path.name)
        except (OSError, MemoryError):
            raise
        except Exception as error:  # each kind of model fails to be traced in a way of its own
            (folder / UNFIT).write_text(repr(error), "utf-8")
        finally:
            shutil.rmtree(draft)


if __name__ == "__main__":
    with suppress(CarloreError, OSError, MemoryError):  # the caller then opens the original, and tells what is wrong
        convert_model(sys.argv[1])
