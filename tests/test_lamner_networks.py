"""LAMNER's networks against slow and plain versions of themselves."""

import itertools
import random

import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("javalang")

from docgen.ensemble.lamner.batches import both_ways, present  # noqa: E402
from docgen.ensemble.lamner.characters import CharacterModels  # noqa: E402
from docgen.ensemble.lamner.crf import Crf  # noqa: E402
from docgen.ensemble.lamner.retrieval import Library, Retriever, similarity  # noqa: E402
from docgen.ensemble.lamner.tagger import Tagger  # noqa: E402
from docgen.ensemble.lamner.tokens import read_code  # noqa: E402

CPU = torch.device("cpu")
CODES = [
    read_code("java", "public int size() { return items.size(); }"),
    read_code("python", "def f(): pass"),
    read_code("python", "def add_item(self, item):\n    self.items.append(Item(item, 1))"),
]


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def path_scores(crf, scores):
    paths = list(itertools.product(range(scores.shape[1]), repeat=len(scores)))
    totals = [
        crf.first[path[0]]
        + sum(scores[step, tag] for step, tag in enumerate(path))
        + sum(crf.moves[a, b] for a, b in itertools.pairwise(path))
        + crf.last[path[-1]]
        for path in paths
    ]
    return paths, torch.stack(totals)


@pytest.mark.parametrize("scale", [1, 60])
@pytest.mark.parametrize("lengths", [[1], [2, 1], [5, 1, 3, 4, 2]])
def test_the_crf_matches_brute_force(lengths, scale):
    crf = Crf(3)
    for weight in crf.parameters():
        torch.nn.init.normal_(weight, std=2)
    scores = (scale * torch.randn(len(lengths), max(lengths), 3)).requires_grad_()
    tags, mask = torch.randint(3, scores.shape[:2]), present(lengths, CPU)
    wanted, best = [], []
    for row, length in enumerate(lengths):
        paths, totals = path_scores(crf, scores[row, :length])
        wanted.append(totals.log_softmax(0)[paths.index(tuple(tags[row, :length].tolist()))])
        best.append(list(paths[totals.argmax()]))
    found = crf.log_likelihood(scores, tags, mask)
    torch.testing.assert_close(found, torch.stack(wanted), atol=1e-3, rtol=1e-4)
    assert crf.decode(scores, mask) == best
    inputs = [scores, *crf.parameters()]
    gradients = [
        torch.autograd.grad(total, inputs, materialize_grads=True)
        for total in (found.sum(), sum(wanted))
    ]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("kind", [torch.nn.GRU, torch.nn.LSTM])
@pytest.mark.parametrize("lengths", [[1], [4, 4], [3, 7, 1, 5]])
def test_the_directions_run_apart_equal_the_packed_layer(kind, lengths):
    layer, rnn = kind(5, 3, batch_first=True, bidirectional=True), torch.nn.utils.rnn
    inputs = torch.randn(len(lengths), max(lengths), 5, requires_grad=True)  # padded with noise
    packed = rnn.pack_padded_sequence(inputs, lengths, batch_first=True, enforce_sorted=False)
    wanted = rnn.pad_packed_sequence(layer(packed)[0], batch_first=True)[0]
    found, pull = both_ways(layer, inputs, lengths), torch.randn_like(wanted)
    torch.testing.assert_close(found, wanted)
    leaves = [inputs, *layer.parameters()]
    torch.testing.assert_close(*(torch.autograd.grad(s, leaves, pull) for s in (found, wanted)))


def test_a_semantic_vector_joins_the_states_at_both_ends_of_a_word():
    models, code = CharacterModels(8), CODES[2]
    vector = models.vectors(CODES)[2, code.words.index("add")]
    ahead = models.forwards.states(torch.tensor([list(b" def add")]))
    behind = models.backwards.states(torch.tensor([list(code.text[len(" def ") :][::-1])]))
    torch.testing.assert_close(vector, torch.cat([ahead[0, -1], behind[0, -1]]))


def test_the_tagger_gives_the_same_batched_as_single():
    tagger = Tagger(CharacterModels(8), 8).eval()
    together = tagger.vectors(CODES)[1]
    for row, code in enumerate(CODES):
        torch.testing.assert_close(together[row, : len(code.words)], tagger.vectors([code])[1][0])
    assert tagger.tag(CODES) == [tagger.tag([code])[0] for code in CODES]


def overfit(module, loss, steps):
    optimizer = torch.optim.Adam([p for p in module.parameters() if p.requires_grad], 0.03)
    for _ in range(steps):
        optimizer.zero_grad()
        loss().backward()
        optimizer.step()
    module.eval()


def test_the_character_models_and_the_tagger_can_overfit():
    models, texts = CharacterModels(48), [code.text for code in CODES]
    overfit(models, lambda: models.loss(texts), 90)
    assert models.loss(texts) < 0.3  # nats; it starts near 4.9
    tagger = Tagger(models, 48)
    overfit(tagger, lambda: tagger.loss(CODES), 40)
    assert tagger.tag(CODES) == [list(code.tags) for code in CODES]


def edit_distance(first, second):
    row = list(range(len(second) + 1))
    for done, word in enumerate(first, 1):
        above, row = row, [done]
        for place, other in enumerate(second):
            row.append(min(above[place] + (word != other), above[place + 1] + 1, row[-1] + 1))
    return row[-1]


def test_similarity_is_by_edit_distance():
    chance = random.Random(0)
    first, second = (
        [chance.choices(range(1, 4), k=chance.randint(1, 9)) for _ in range(60)] for _ in "ab"
    )
    pairs = zip(first, second, strict=True)
    wanted = [1 - edit_distance(a, b) / max(len(a), len(b)) for a, b in pairs]
    assert similarity(first, second).tolist() == pytest.approx(wanted, abs=1e-6)


def test_neighbours_are_found_by_rare_words_by_syntax_and_by_cosine():
    codes = [[4, 4, 4, 5], [4, 6], [4, 7, 7], [4, 8, 8]]
    tags = [bytes([0, 0, 0, 0]), bytes([0, 0]), bytes([1, 2, 3]), bytes([3, 2, 1])]
    vectors = torch.tensor([[9.0, 9], [0, 1], [1, 0], [-1, 0]])
    retriever = Retriever(Library.of(codes, tags, vectors), 10, CPU)
    asked = [[4, 4, 6], [9, 9, 9]], [bytes([5, 5, 5]), bytes([3, 2, 1])]
    found = retriever.neighbours(*asked, torch.tensor([[5.0, 1], [1, 1]]))
    assert [[list(code) for code in kind] for kind in found] == [
        [codes[1], codes[3]],
        [codes[2], codes[0]],
    ]
