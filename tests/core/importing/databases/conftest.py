import pytest

from tests.bot.servers import MariaDb


@pytest.fixture(scope="session")
def mariadb():
    server = MariaDb()
    yield server
    server.close()
