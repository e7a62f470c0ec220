from mjscoring import Draw, Outcome, Value, Win, resolve_rules
from mjscoring.games import End, FinalScores, Game, game_from_stored, season_standings

WRC = resolve_rules("wrc")
MANGAN = Outcome(riichi=(1,), wins=(Win(1, 2, Value(5)),))
PLAYED = Game(
    WRC, (MANGAN, Outcome(chombo=(0,)), Outcome(draw=Draw("exhaustive")), End()), (*"ABCD",)
)


def scores_only(names, *scores, rules=WRC):
    return Game(rules, (FinalScores(scores),), (*names,))


def test_totals_places_rates_and_running_totals():
    later = scores_only("EBAC", 40100, 32000, 28000, 19900)
    rows = {row.name: row for row in season_standings([("1", PLAYED), ("2", later)])[4]}
    assert [(row.rank, name, row.total) for name, row in rows.items()] == [
        (1, "B", 30),
        (2, "E", 25.1),
        (3, "D", 0),
        (4, "A", -37),
        (5, "C", -48.1),
    ]
    b, c, e = rows["B"], rows["C"], rows["E"]
    assert (b.games, b.mean, b.places, b.mean_place) == (2, 15, (1, 1, 0, 0), 1.5)
    assert (b.deals, b.win_rate, b.deal_in_rate, b.riichi_rate) == (2, 0.5, 0, 0.5)
    assert (c.win_rate, c.deal_in_rate, e.win_rate) == (0, 0.5, None)
    assert (b.running, e.running) == (((0, 23), (1, 30)), ((1, 25.1),))


def test_an_id_counts_once_and_three_players_stand_apart():
    corrected = scores_only("ABCD", 30000, 30000, 30000, 30000)
    three = scores_only("ABC", 45000, 35000, 25000, rules=resolve_rules("majsoul-sanma"))
    unfinished = Game(WRC, (MANGAN,), (*"WXYZ",))
    seasons = season_standings([("1", PLAYED), ("2", three), ("1", corrected), ("3", unfinished)])
    assert [(row.rank, row.games, row.total) for row in seasons[4]] == [(1, 1, 0)] * 4
    assert [row.total for row in seasons[3]] == [25, 0, -25]


def test_the_apps_form_of_a_game_is_read():
    win = {"winner": 1, "from": 2, "han": 5, "fu": 0, "yakuman": 0}
    stored = {
        "version": 1,
        "players": [*"ABCD"],
        "rules": {"preset": "wrc", "options": {}},
        "events": [{"type": "deal", "riichi": [1], "wins": [win]}, {"type": "end"}],
    }
    assert game_from_stored(stored) == Game(WRC, (MANGAN, End()), (*"ABCD",))
