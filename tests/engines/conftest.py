import pytest
from tests.support import servers

from askplot.engines import open_engine


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture(scope="session")
def tables(folder):
    return servers.write_tables(folder)


@pytest.fixture(scope="session")
def files(folder, tables):
    return folder


@pytest.fixture(scope="session")
def postgres(tables):
    with servers.postgres_server(tables) as url:
        yield url


@pytest.fixture(scope="session")
def spark_server(files):
    with servers.spark_server(files) as session_and_url:
        yield session_and_url


@pytest.fixture(scope="session")
def spark(spark_server):
    return spark_server[0]


@pytest.fixture(scope="session")
def spark_connect(spark_server):
    return spark_server[1]


@pytest.fixture(
    scope="session",
    params=["files", "postgres", *(pytest.param(name, marks=pytest.mark.slow) for name in ("spark", "spark_connect"))],
)
def source(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def engine(source):
    return open_engine(source)
