import pytest
import pytest_asyncio

from tests.process.fake import TOKEN, FakeDiscord
from tests.process.host import Host


@pytest.fixture
async def host(tmp_path):
    """An empty folder and a fake Discord, with no bot yet."""
    async with FakeDiscord() as fake, Host(fake, tmp_path) as host:
        yield host
    assert_token_unlogged(host)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    """One bot for a module's tests, since starting it takes longer than they do."""
    async with FakeDiscord() as fake, Host(fake, tmp_path_factory.mktemp("host")) as host:
        await host.start()
        yield host
    assert_token_unlogged(host)


def assert_token_unlogged(host):
    assert not any(TOKEN in process.output for process in host.processes)
