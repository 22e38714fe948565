import pytest

from towerweave.viewer import background


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(background, "_PAUSE", 0)
