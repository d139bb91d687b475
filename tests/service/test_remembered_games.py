"""A worker keeps only so many games in memory, and reads the others again."""

from service.http.app import create_app
from service.services import Services
from service.settings import Settings
from service.storage import games
from tests.tables import Table


def test_few_games_stay_in_memory_and_fewer_finished_ones(lexicon, tmp_path, monkeypatch):
    monkeypatch.setattr(games, "_REMEMBERED_EVENTS", 40)
    services = Services(Settings(data_dir=tmp_path), lexicon)
    client, remembered = create_app(services).test_client(), services.hosting.store._recent
    tables = [Table(client, "solitaire") for _ in range(12)]
    assert all(table.view()["status"] == "playing" for table in tables)
    assert len(remembered) == 10
    for table in tables:
        table.move("end")
    assert not remembered
    assert all(table.view()["status"] == "finished" for table in tables)
    assert len(remembered) == 2
    services.close()
