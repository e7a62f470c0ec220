"""Each loss against sums written out by hand."""

from math import log

import pytest
import torch

from mjmodels.training.methods import distilled_loss, divergence, ensemble, mutual_loss

OWN, FIRST, SECOND = [0.5, 0.25, 0.25], [0.25, 0.25, 0.5], [0.75, 0.125, 0.125]


def logits(*rows):
    # The offset shows that the losses take logits, not logarithms of probabilities.
    return (torch.tensor(rows, dtype=torch.float64).log() + 3).requires_grad_()


def test_the_divergence_runs_from_the_target_and_is_a_mean_over_the_batch():
    target = torch.tensor([SECOND, OWN], dtype=torch.float64)
    first_row = 0.75 * log(1.5) + 0.25 * log(0.5)
    assert divergence(logits(OWN, OWN), target).item() == pytest.approx(first_row / 2)


def test_a_class_that_the_target_rules_out_adds_nothing():
    target = torch.tensor([[0, 1, 0]], dtype=torch.float64)
    assert divergence(logits(OWN), target).item() == pytest.approx(log(4))


def test_dml_is_the_mean_of_a_divergence_for_each_peer():
    loss = mutual_loss(logits(OWN), [logits(FIRST), logits(SECOND)], against_mean=False)
    from_first = 0.25 * log(0.5) + 0.5 * log(2)
    from_second = 0.75 * log(1.5) + 0.25 * log(0.5)
    assert loss.item() == pytest.approx((from_first + from_second) / 2)


def test_dml_e_is_one_divergence_from_the_peers_mean():
    loss = mutual_loss(logits(OWN), [logits(FIRST), logits(SECOND)], against_mean=True)
    assert loss.item() == pytest.approx(0.1875 * log(0.75) + 0.3125 * log(1.25))


def test_dml_equals_dml_e_with_two_students():
    pairwise, mean = (
        mutual_loss(logits(OWN), [logits(FIRST)], against_mean=flag) for flag in (False, True)
    )
    assert pairwise.item() == mean.item() == pytest.approx(0.25 * log(2))


@pytest.mark.parametrize("against_mean", [False, True])
def test_both_pull_towards_the_peers_mean_and_leave_the_peers_alone(against_mean):
    own, peers = logits(OWN), [logits(FIRST), logits(SECOND)]
    mutual_loss(own, peers, against_mean=against_mean).backward()
    assert own.grad[0].tolist() == pytest.approx([0.5 - 0.5, 0.25 - 0.1875, 0.25 - 0.3125])
    assert [peer.grad for peer in peers] == [None, None]


@pytest.mark.parametrize("alpha", [0, 0.5, 1])
def test_distillation_learns_the_mixed_target_and_leaves_the_teacher_alone(alpha):
    own, teacher = logits(OWN), logits(FIRST)
    label_loss = torch.nn.functional.cross_entropy(own, torch.tensor([1]))
    loss = distilled_loss(label_loss, own, teacher, alpha)
    loss.backward()
    assert loss.item() == pytest.approx((1 - alpha) * log(4) + alpha * 0.25 * log(2))
    mixed = [(1 - alpha) * label + alpha * p for label, p in zip([0, 1, 0], FIRST, strict=True)]
    assert own.grad[0].tolist() == pytest.approx([p - t for p, t in zip(OWN, mixed, strict=True)])
    assert teacher.grad is None


def test_an_ensemble_is_the_mean_of_logits():
    members = [torch.tensor([[4.0, 0.0]]), torch.tensor([[-1.0, 2.0]])]
    assert ensemble(members).tolist() == [[1.5, 1.0]]


def test_a_teacher_without_the_illegible_class_is_compared_without_it():
    own = logits([0.25, 0.125, 0.125, 0.5])
    assert divergence(own, torch.tensor([OWN], dtype=torch.float64)).item() == pytest.approx(0)
    longer = torch.tensor([[0.25, 0.125, 0.125, 0.5]], dtype=torch.float64)
    assert divergence(logits(OWN), longer).item() == pytest.approx(0)
