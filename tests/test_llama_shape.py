import json

import pytest
from tiny_model import CONFIG

from docgen.ensemble.lm.llama import shape_of
from docgen.errors import DocgenError


def shape(folder, config):
    (folder / "config.json").write_text(json.dumps(config))
    return shape_of(folder)


def test_the_rotary_base_is_read_in_both_of_transformers_forms(tmp_path):
    newer = {key: value for key, value in CONFIG.items() if key != "rope_theta"}
    newer["rope_parameters"] = {"rope_type": "default", "rope_theta": CONFIG["rope_theta"]}
    assert shape(tmp_path, newer) == shape(tmp_path, CONFIG | {"rope_scaling": None})
    assert shape(tmp_path, newer).theta == 100_000


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"model_type": "qwen2"}, "model_type is qwen2"),
        ({"rope_scaling": {"rope_type": "llama3", "factor": 32}}, "rope_type is llama3"),
        ({"rope_scaling": {"type": "linear", "factor": 4}}, "rope_type is linear"),
        ({"attention_bias": True}, "attention_bias is True"),
        ({"hidden_act": "gelu"}, "hidden_act is gelu"),
    ],
)
def test_a_network_that_would_be_computed_wrongly_is_refused(tmp_path, change, cause):
    with pytest.raises(DocgenError, match=cause):
        shape(tmp_path, CONFIG | change)
