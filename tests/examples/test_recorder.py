import httpx2

from support import Answer


def test_a_request_is_kept_as_it_was_sent(recorder):
    httpx2.post(f"{recorder.url}//a%2Fb?x=1&x=", content=iter([b'{"a"', b": 1}"]))
    request = recorder.last
    assert (request.method, request.path) == ("POST", "//a%2Fb")
    assert request.query == [("x", "1"), ("x", "")]
    assert request.json == {"a": 1}


def test_the_queue_answers_before_the_handler(recorder):
    recorder.handler = lambda request: Answer(json=request.path)
    recorder.queue(status=204)
    with httpx2.Client(base_url=recorder.url) as client:
        assert client.get("/a").status_code == 204
        assert client.get("/b").json() == "/b"
