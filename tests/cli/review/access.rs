//! Who may talk to the server, and what it hands out.

use std::fs;

use serde_json::json;

use super::{Server, addition, graded_class, mark};

#[test]
fn only_its_own_page_with_the_secret_is_answered() {
    let desk = graded_class();
    let (server, blank) = (Server::start(&desk), desk.read("out/manual.csv"));
    let (status, page) = server.get("");
    assert!(
        status == 200
            && page.contains("content-security-policy: default-src 'none'")
            && page.contains("frame-ancestors 'none'")
    );
    assert!(server.secret.len() > 32 && Server::start(&desk).secret != server.secret);

    let (host, secret, edit) = (&server.host, &server.secret, mark("101", "", "1").to_string());
    let post = server.head_of_post(edit.len());
    for head in [
        format!("GET / HTTP/1.1\r\nHost: {host}"),
        format!("GET {}x/ HTTP/1.1\r\nHost: {host}", &secret[..secret.len() - 2]),
        format!("GET {secret} HTTP/1.1\r\nHost: {}", host.replace("127.0.0.1", "rebound.invalid")),
        format!("GET {secret} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://other.invalid"),
        post.replace("Origin: http://127.0.0.1", "Origin: http://other.invalid"),
        post.replace("Origin:", "X-Origin:"),
        post.replace("application/json", "text/plain"),
        post.replace("POST", "PUT"),
    ] {
        let (status, response) = server.send(&head, if head.starts_with("GET") { "" } else { &edit });
        assert!(status == 403 && !response.contains("Ada"), "{head}");
    }
    assert_eq!(server.send(&server.head_of_post(3 << 20), "").0, 413);
    assert_eq!(server.send(&server.head_of_post(2), "{}").0, 400);
    assert_eq!(desk.read("out/manual.csv"), blank);
}

#[test]
fn nothing_outside_the_folder_is_served() {
    let desk = graded_class();
    desk.write("private.c", "int private_words;");
    std::os::unix::fs::symlink(desk.path("private.c"), desk.path("out/sources/101/link.c")).unwrap();
    fs::remove_dir_all(desk.path("out/sources/102")).unwrap();
    std::os::unix::fs::symlink(desk.path(""), desk.path("out/sources/102")).unwrap();
    let server = Server::start(&desk);
    for (path, expected) in [
        ("../private.c", 404),
        ("%2e%2e/private.c", 404),
        ("student?id=../..", 404),
        ("student?id=101", 200),
        ("student?id=102", 200),
    ] {
        let (status, response) = server.get(path);
        assert!(status == expected && !response.contains("private_words"), "{path}");
    }
    let refusal =
        server.edit(&addition("adjustments", json!({ "id": "101", "replacement": "../private.c", "reason": "x" })));
    assert!(refusal.unwrap_err().contains("in the results folder"));
}
