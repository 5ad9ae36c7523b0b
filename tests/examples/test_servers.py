import httpx2
import redis


def test_gitea_accepts_its_token_and_serves_its_spec(gitea):
    reply = httpx2.get(f"{gitea.url}/user", headers={"Authorization": f"token {gitea.token}"})
    assert reply.json()["login"] == gitea.user
    assert httpx2.get(gitea.spec_url).json()["swagger"] == "2.0"


def test_jupyter_serves_its_root(jupyter):
    (jupyter.root / "fixture.txt").write_text("hello")
    headers = {"Authorization": f"token {jupyter.token}"}
    reply = httpx2.get(f"{jupyter.url}/api/contents/fixture.txt", headers=headers)
    assert reply.json()["content"] == "hello"
    assert jupyter.spec_path.is_file()


def test_redis_answers(redis_url):
    with redis.Redis.from_url(redis_url) as client:
        assert client.ping()


def test_prometheus_has_scraped_itself(prometheus):
    reply = httpx2.get(f"{prometheus}/api/v1/query", params={"query": "up"})
    assert reply.json()["data"]["result"][0]["metric"]["job"] == "prometheus"
