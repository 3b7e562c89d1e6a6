import base64
import re
import shutil

import httpx
import pytest
import redis
from playwright.sync_api import Error, expect, sync_playwright

from service.processes import LINEMEND, Process, eventually, free_port

PASSWORD = "a, password: of sorts"


@pytest.fixture(scope="module")
def flower(cluster):
    port, settings = free_port(), cluster.settings | {"LINEMEND_FLOWER_PASSWORD": PASSWORD}
    with Process([*LINEMEND, "flower", "--port", port], cluster.folder / "flower.log", "Flower is at", settings):
        url = f"http://127.0.0.1:{port}"
        with httpx.Client(base_url=url, auth=("admin", PASSWORD), trust_env=False, timeout=60) as client:
            # Flower sees only what happens after it has subscribed.
            eventually(lambda: cluster.api.done().rpartition("/")[2] in client.get("/api/tasks").text)
            yield client


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def test_an_admin_sees_workers_jobs_durations_failures_and_the_queue(cluster, flower, browser):
    done = cluster.api.ending(cluster.api.submit())["id"]
    failed = cluster.api.ending(cluster.api.submit("empty.txt", b""))["id"]
    eventually(lambda: failed in flower.get("/api/tasks?state=FAILURE").text)
    page = browser.new_page(http_credentials={"username": "admin", "password": PASSWORD})
    expect.set_options(timeout=60_000)

    page.goto(str(flower.base_url))
    for name in ("first@", "second@"):
        expect(page.get_by_role("row").filter(has_text=name)).to_contain_text("Online")

    page.goto(str(flower.base_url.join("/tasks")))
    expect(page.get_by_role("row").filter(has_text=done)).to_contain_text(re.compile(r"SUCCESS.*done, .*\d\.\d+"))
    expect(page.get_by_role("row").filter(has_text=failed)).to_contain_text(re.compile("FAILURE.*empty"))

    jobs = [cluster.api.running(), cluster.api.running(), *(cluster.api.submit() for _ in range(3))]
    page.goto(str(flower.base_url.join("/broker")))
    expect(page.get_by_role("row").filter(has_text="linemend").get_by_role("cell").nth(1)).to_have_text("3")
    for job in jobs:
        cluster.api.delete(job)


def test_a_visitor_without_the_password_is_refused(flower, browser):
    with pytest.raises(Error, match="ERR_INVALID_AUTH_CREDENTIALS"):
        browser.new_page().goto(str(flower.base_url))
    guesser = browser.new_page(http_credentials={"username": "admin", "password": "guess"})
    assert guesser.goto(str(flower.base_url)).status == 401
    for path in ("/", "/tasks", "/broker", "/api/tasks", "/metrics"):
        assert (flower.get(path, auth=None).status_code, flower.get(path).status_code) == (401, 200)


def test_flower_cannot_stop_a_worker(flower):
    worker = next(iter(eventually(lambda: flower.get("/api/workers?refresh=1").json())))
    assert flower.post(f"/api/worker/shutdown/{worker}").status_code == 403


def test_no_text_name_or_secret_passes_through_redis_flower_or_a_log(cluster, flower):
    with redis.Redis.from_url(cluster.redis.url, socket_timeout=60) as connection, connection.monitor() as monitor:
        cluster.api.done("merger.txt")
        failed = cluster.api.ending(cluster.api.submit("bug-merger.txt", b"confidential words"))["id"]
        eventually(lambda: failed in flower.get("/api/tasks?state=FAILURE").text)
        connection.echo("the end")
        commands = "\n".join(iter(lambda: monitor.next_command()["command"], "ECHO the end"))
    bodies = "".join(base64.b64decode(body).decode() for body in re.findall(r'"body": "([\w+/=]+)"', commands))
    workers = flower.get("/api/workers?refresh=1").json()
    pages = ["/api/tasks", "/api/workers", "/broker", *(f"/worker/{name}" for name in workers)]
    shown = "".join(flower.get(page).raise_for_status().text for page in pages)
    logs = "".join(process.output for process in (cluster.server, *cluster.workers))
    assert all(failed in told for told in (bodies, shown, logs))
    private = ("merger", "harbour", "confidential", cluster.server.TOKEN, cluster.redis.PASSWORD)
    assert [word for word in private if word in commands + bodies + shown + logs] == []
