"""One loss for writing, for preferring the better sentence, and for judging. Needs torch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch.nn import functional

from docgen.ensemble.lm.prompt import MARKS
from docgen.training.lessons import Packed

_SHARPNESS = 4.0  # of the preference, on the difference in log-probability per token
_WEIGHT_OF_PREFERENCE = 0.4
_WEIGHT_OF_JUDGING = 1.5


class _Layout(NamedTuple):
    """A batch as lists. A place counts through the whole padded batch."""

    rows: list[list[tuple[int, int, int]]]  # id, position, and branch (0 for the prompt)
    scored: list[tuple[int, int, int, bool]]  # place, next id, sentence, whether it is imitated
    judged: list[tuple[int, ...]]  # the place of a sentence's end, then 1 for each fitting mark
    preferences: list[tuple[int, int]]  # sentences, numbered through the batch
    lengths: list[int]  # of each sentence


def loss_of(model: Any, marks: Sequence[int], batch: Sequence[Packed]) -> torch.Tensor:
    """Return the loss of a causal model, whose tokens for `MARKS` are `marks`."""
    layout = _laid_out(batch)
    rows, scored, judged, pairs, lengths = (torch.tensor(p).to(model.device) for p in layout)
    ids, positions, branches = rows.unbind(-1)  # each [batch, length]
    keys, queries = branches[:, None, None, :], branches[:, None, :, None]
    visible = ((keys == 0) | (keys == queries)).tril()  # a branch sees the prompt and itself
    hidden = model.get_decoder()(
        input_ids=ids, position_ids=positions, attention_mask=visible, use_cache=False
    ).last_hidden_state.flatten(0, 1)  # [places, width]
    head = model.get_output_embeddings()
    loss: torch.Tensor = 0 * hidden[0, 0].float()
    if layout.scored:
        places, targets, sentences, imitated = scored.unbind(-1)
        costs = functional.cross_entropy(head(hidden[places]).float(), targets, reduction="none")
        loss = loss + (costs * imitated).sum() / imitated.sum().clamp(min=1)
    if layout.preferences:
        means = costs.new_zeros(len(lengths)).index_add(0, sentences, costs) / lengths
        margins = means[pairs[:, 1]] - means[pairs[:, 0]]
        loss = loss - _WEIGHT_OF_PREFERENCE * functional.logsigmoid(_SHARPNESS * margins).mean()
    if layout.judged:
        with torch.autocast(model.device.type, enabled=False):
            logits = hidden[judged[:, 0]].float() @ head.weight[list(marks)].float().T
        fitting = logits.log_softmax(-1).masked_fill(judged[:, 1:] == 0, -torch.inf)
        loss = loss - _WEIGHT_OF_JUDGING * fitting.logsumexp(-1).mean()
    return loss


def _laid_out(batch: Sequence[Packed]) -> _Layout:
    width = -(-max(packed.size for packed in batch) // 16) * 16  # attention kernels want it so
    layout = _Layout([], [], [], [], [])
    for packed in batch:
        start, first = len(layout.rows) * width, len(layout.lengths)
        row = [(token, position, 0) for position, token in enumerate(packed.prompt)]
        compared = {number for pair in packed.preferences for number in pair}
        for number, (cue, ids, marks, imitate) in enumerate(packed.branches):
            if imitate or number in compared:
                places = enumerate(ids, start + len(row) + len(cue) - 1)
                layout.scored.extend((at, token, first + number, imitate) for at, token in places)
            row += [(t, at, number + 1) for at, t in enumerate((*cue, *ids), len(packed.prompt))]
            if marks:
                layout.judged.append((start + len(row) - 1, *(int(m in marks) for m in MARKS)))
            layout.lengths.append(len(ids))
        layout.preferences.extend((first + a, first + b) for a, b in packed.preferences)
        layout.rows.append(row + [(0, 0, 0)] * (width - len(row)))
    return layout
