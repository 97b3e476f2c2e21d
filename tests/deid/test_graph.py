"""The graph is built without PyTorch, so it is held to what the transformers library gives for the same weights."""

import os
import shutil

import pytest

from deid import graph, model
from deid.tagger import Tagger

NAME = os.environ.get("TWINSET_NAME_MODEL") or model.DEFAULT_MODEL
# Each token's chance of being part of a person's name.
EXPECTED = {
    "dslim/bert-base-NER-uncased": {
        "ask Dana Whitlock in Paris": [0.0313, 0.99635, 0.99611, 0.99624, 0.98156, 8e-05, 0.00049],
        "my friend will call Rose": [7e-05, 0.00028, 8e-05, 0.0002, 0.98356],
    },
    "dslim/bert-base-NER": {
        "ask Dana Whitlock in Paris": [0.0001, 0.99983, 0.99981, 0.99976, 0.99975, 1e-05, 6e-05],
        "my friend will call Rose": [1e-05, 1e-05, 0.0, 1e-05, 0.99832],
    },
}


def chances(folder):
    texts = list(EXPECTED[NAME])
    return [chance for tags in Tagger(folder).tag(texts) for _, _, chance in tags]


@pytest.mark.skipif(NAME not in EXPECTED, reason="There are no reference values for this model.")
def test_the_graph_matches_transformers_and_quantising_keeps_it_close(tmp_path):
    expected, quantised = [chance for row in EXPECTED[NAME].values() for chance in row], model.prepare(NAME).folder
    assert chances(quantised) == pytest.approx(expected, abs=0.1)
    exact = shutil.copytree(quantised, tmp_path / "exact")
    graph.build(model.download(NAME), exact / "model.onnx", quantise=False)
    found = chances(exact)
    shutil.rmtree(exact)
    assert found == pytest.approx(expected, abs=1e-4)
