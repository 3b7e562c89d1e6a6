import re
import socket
import ssl
import stat
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
import sqlalchemy as sa

from linemend_server.addin import localhost_certificate
from service.client import Client, refusal
from service.documents import broken_text
from service.processes import Server, eventually, linemend


@pytest.fixture
def visitor(laptop):
    with Client(laptop.url, token=None) as client:
        yield client


@pytest.fixture(scope="module")
def other_token(laptop):
    return laptop.token("create", "other")


def pair(client, code):
    return client.post("/pairings", json={"code": code})


def new_code(client):
    return client.post("/pairing-codes").json()["code"]


def age(server, table):
    """Makes every row of the table too old, to save waiting for minutes."""
    database = sa.create_engine(f"sqlite:///{server.data_dir}/linemend.sqlite3", poolclass=sa.NullPool)
    with database.begin() as connection:
        connection.execute(sa.text(f"UPDATE {table} SET expires_at = expires_at - 3600"))


def routes(api, job):
    paths = api.get("/openapi.json").json()["paths"]
    return [(method, path.replace("/jobs/{job_id}", job)) for path in paths for method in paths[path]]


@pytest.mark.parametrize("header", [None, "Bearer wrong", "Bearer", f"Basic {Server.TOKEN}", "Bearer é".encode()])
def test_every_route_but_the_open_ones_needs_a_token_even_on_loopback(api, visitor, header):
    headers = {"Authorization": header} if header else {}
    answers = {
        path: visitor.request(method, visitor.base_url.join(path), headers=headers)
        for method, path in routes(api, api.done())
    }
    unguarded = {path for path, answer in answers.items() if "unauthorized" not in answer.text}
    assert unguarded == {"/healthz", "/readyz", "/api/v1/pairings", "/api/v1/downloads/{secret}"}
    assert {answers[path].status_code for path in answers.keys() - unguarded} == {401}


def test_one_token_can_neither_read_nor_delete_anothers_job(api, laptop, other_token):
    job = api.done()
    with Client(laptop.url, other_token) as other:
        attempts = [(method, path) for method, path in routes(api, job) if job in path]
        assert len(attempts) >= 9
        for method, path in attempts:
            assert refusal(other.request(method, other.base_url.join(path), json={})) == (404, "job_not_found")
        own = other.done()
        assert [f"/jobs/{listed['id']}" for listed in other.get("/jobs").json()["jobs"]] == [own]
    assert api.document(job)


def test_the_printed_code_pairs_once_however_it_is_typed(api, visitor, laptop):
    job, code = api.done(), re.search(r"/#code=(\S+)", laptop.output)[1]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: pair(visitor, code.lower().replace("-", "")), range(8)))
    assert sorted(answer.status_code for answer in answers) == [201] + [401] * 7
    with Client(laptop.url, next(answer for answer in answers if answer.is_success).json()["token"]) as paired:
        assert paired.document(job) == api.document(job)


def test_a_wrong_or_old_code_does_not_pair(api, visitor, laptop):
    code = new_code(api)
    age(laptop, "pairing_codes")
    for wrong in (code, "", "0000-0000-0000", "密码"):
        assert refusal(pair(visitor, wrong)) == (401, "bad_code")


def test_revoking_takes_effect_at_once_and_reaches_all_that_came_from_the_token(visitor, laptop):
    with Client(laptop.url, laptop.token("create", "leaver")) as named:
        job = named.done()
        with Client(laptop.url, pair(visitor, laptop.token("pair", "leaver")).json()["token"]) as phone:
            laptop.token("revoke", re.search(r"leaver/\w+", laptop.token("list"))[0])
            assert (phone.get(job).status_code, named.get(job).status_code) == (401, 200)
        with Client(laptop.url, pair(visitor, new_code(named)).json()["token"]) as pane:
            code, link = new_code(pane), pane.post(f"{job}/links", json={}).json()["url"]
            laptop.token("revoke", "leaver")
            assert refusal(named.get(job)) == refusal(pane.get(job)) == (401, "unauthorized")
    assert refusal(pair(visitor, code)) == (401, "bad_code")
    assert refusal(visitor.root(link)) == (404, "link_not_found")
    with Client(laptop.url, laptop.token("create", "leaver")) as namesake:
        assert refusal(namesake.get(job)) == (404, "job_not_found")


@pytest.mark.parametrize("words", [("create", "other"), ("create", "a/b"), ("revoke", "nobody")])
def test_the_token_command_explains_what_it_refuses(laptop, other_token, words):
    done = linemend("token", *words, **laptop.settings)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_a_link_gives_one_file_without_a_token_until_it_expires(api, visitor, laptop):
    job = api.done("long.txt", broken_text(100).encode())
    only = [suggestion["id"] for suggestion in api.get(f"{job}/suggestions").json()["suggestions"]][1:]
    assert len(only) > 2000
    made = api.post(f"{job}/links", json={"only": only, "accept": True, "as_docx": False})
    link = made.json()["url"]
    assert (made.status_code, link.rpartition("/")[0]) == (201, "/api/v1/downloads")
    assert visitor.root(link).content == api.post(f"{job}/document", json={"only": only}).content != api.document(job)
    assert refusal(visitor.get(job, headers={"Authorization": f"Bearer {link.rpartition('/')[2]}"}))[0] == 401
    age(laptop, "links")
    assert refusal(visitor.root(link)) == (404, "link_not_found")
    eventually(lambda: not [file for file in laptop.stored_files() if file.name.startswith("link")])
    assert api.document(job)


def test_a_link_dies_with_its_job(api, visitor):
    job = api.done()
    link = api.post(f"{job}/links", json={}).json()["url"]
    api.delete(job)
    assert refusal(visitor.root(link)) == (404, "link_not_found")


def test_no_secret_and_no_text_reaches_the_log_the_metrics_or_the_database(api, visitor, laptop, other_token):
    assert api.ending(api.submit("bug-merger.txt", b"confidential words"))["error"]["code"] == "internal_error"
    link, code = api.post(f"{api.done()}/links", json={}).json()["url"], new_code(api)
    assert visitor.root(link).is_success
    secrets = [laptop.TOKEN, other_token, link.rpartition("/")[2], code, pair(visitor, code).json()["token"]]
    stored = "".join(file.read_text("latin-1") for file in laptop.data_dir.glob("linemend.sqlite3*"))
    told = laptop.output + api.root("/metrics").text
    assert "KeyError" in told
    assert [word for word in (*secrets, "confidential", "harbour") if word in told + stored] == []
    assert "merger" not in told


def test_only_the_owner_can_read_the_data_folder(api, laptop):
    api.done()
    assert {stat.S_IMODE(path.stat().st_mode) for path in (laptop.data_dir, *laptop.data_dir.rglob("*"))} == {
        0o600,
        0o700,
    }


def test_by_default_the_server_is_on_loopback_with_https_and_a_token_of_its_own(tmp_path):
    with Server(tmp_path, "--data-dir", tmp_path / "data", LINEMEND_TOKEN="") as server:
        url, token = f"https://localhost:{server.port}", (server.data_dir / "token").read_text()
        trust = ssl.create_default_context(cafile=localhost_certificate(server.data_dir)[0])
        listening = [each.laddr.ip for each in server.handle.net_connections() if each.status == psutil.CONN_LISTEN]
        assert listening == ["127.0.0.1"]
        assert url in server.output and token not in server.output
        # A client that never shakes hands must not hold up the others until it is dropped, after 30 seconds.
        with socket.create_connection(("127.0.0.1", server.port)), Client(url, token, trust) as client:
            assert client.get("/limits", timeout=20).is_success
            job = client.done("long.txt", broken_text(50).encode())
            assert f"{url}/pane/" in client.root("/manifest.xml").text
        with pytest.raises(httpx.TransportError):
            httpx.get(f"{server.url}/healthz", trust_env=False)
        assert server.stop() == 0
        server.start()
        with Client(url, token, trust) as client:
            assert client.document(job)


def test_a_team_can_use_its_own_certificate_and_changing_the_token_revokes_the_old_one(tmp_path):
    certificate, key = localhost_certificate(tmp_path / "team")
    trust = ssl.create_default_context(cafile=certificate)
    with Server(tmp_path, "--cert", certificate, "--key", key) as server:
        url = f"https://localhost:{server.port}"
        with Client(url, verify=trust) as old:
            paired = pair(old, new_code(old)).json()["token"]
        server.kill()
        server.settings["LINEMEND_TOKEN"] = "new=token="
        server.start()
        for token, status in ((Server.TOKEN, 401), (paired, 401), ("new=token=", 200)):
            with Client(url, token, trust) as client:
                assert client.get("/limits").status_code == status


def test_a_second_server_on_the_same_port_leaves_the_first_alone(api, laptop):
    done = linemend("serve", "--http", "--port", laptop.port, "--data-dir", laptop.data_dir)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert api.get("/limits").is_success


@pytest.mark.parametrize(
    ("words", "settings", "complaint"),
    [
        (["serve", "--cert", __file__, "--key", __file__, "--port", 0], {}, "PEM certificate"),
        (["serve", "--http", "--port", 0, "--public-url", "https://localhost"], {"LINEMEND_TOKEN": "1234"}, "guess"),
        (["serve"], {"LINEMEND_RETENTION_HOURS": "a day"}, "LINEMEND_RETENTION_HOURS"),
        (["worker"], {}, "LINEMEND_BROKER_URL"),
        (["flower"], {"LINEMEND_BROKER_URL": "redis://127.0.0.1:0"}, "LINEMEND_FLOWER_PASSWORD"),
    ],
)
def test_an_unsafe_or_wrong_start_is_refused_in_one_line(tmp_path, words, settings, complaint):
    done = linemend(*words, LINEMEND_DATA_DIR=tmp_path, **settings)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert complaint in done.stderr
