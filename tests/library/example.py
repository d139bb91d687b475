"""A user's program. CI runs it from the installed wheel, and checks it with strict mypy."""

from rdkit import Chem

from molscrabble import Game, Referee, __version__

referee = Referee(word_list="school", allowed=["NaO2"], banned=["HCN"])
ethanol = referee.check(Chem.MolFromSmiles("CCO"))
assert ethanol.name == "ethanol" and ethanol.status == "known" and ethanol.notice is None
assert ethanol.structure and ethanol.structure.atoms[0].element == "C"
assert referee.mark("sodium oxide", "NaO2").outcome == "wrong"
assert sum(tile.count for tile in referee.rules.tiles) == 120
assert referee.notebook(["H2O", "NaCl"]).to_html().count("<svg") == 2

game = Game(referee, players=["A", "B"], seed=7)
while not game.finished:
    plays = referee.hints(game.board, game.rack, limit=1)
    if plays:
        game.play(plays[0].placements)
    else:
        game.pass_turn()
assert min(game.scores) > 0
print(f"molscrabble {__version__} played a game to {game.scores}.")
