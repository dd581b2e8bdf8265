//! `dauber review`.

mod access;
mod edits;
mod firefox;
mod marking;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::class::{PRODUCT, homework};
use crate::support::{Desk, SUM};

/// 101 is right, 102 and 103 print a prompt, 104 misnamed a file, and 105 mistyped the ID as 150.
fn graded_class() -> Desk {
    let desk = homework("[[manual]]\nname = 'style'\npoints = 20\n");
    let prompting = SUM.replace("scanf", "puts(\"Two numbers?\"); scanf");
    for (id, add, name) in [
        ("101", SUM, "mul"),
        ("102", &prompting, "mul"),
        ("103", &prompting, "mul"),
        ("104", SUM, "times"),
        ("150", SUM, "mul"),
    ] {
        desk.write(&format!("class/{id}/add.c"), add).write(&format!("class/{id}/{name}.c"), PRODUCT);
    }
    desk.write("roster.csv", "id,name\n101,Ada\n102,Bo\n103,Cy\n104,Di\n105,Eve\n");
    desk.run(&["grade", "hw", "class", "--out", "out", "--roster", "roster.csv"]).exits(0);
    desk
}

struct Server {
    process: Child,
    address: String,
    host: String,
    /// With a `/` at both ends.
    secret: String,
}

impl Server {
    fn start(desk: &Desk) -> Self {
        let mut process = desk.command(&["review", "out", "--no-open"]).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let rest = address.strip_prefix("http://127.0.0.1:").unwrap();
        let (port, secret) = rest.split_at(rest.find('/').unwrap());
        Self { process, host: format!("127.0.0.1:{port}"), secret: secret.into(), address }
    }

    /// The status, and all the rest of the response.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{head}\r\nConnection: close\r\n\r\n{body}").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {}{path} HTTP/1.1\r\nHost: {}", self.secret, self.host), "")
    }

    fn head_of_post(&self, length: usize) -> String {
        let Self { host, secret, .. } = self;
        format!(
            "POST {secret}edit HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nContent-Type: application/json\r\nContent-Length: {length}"
        )
    }

    /// The edit that undoes it, or the reason for its refusal.
    fn edit(&self, edit: &Value) -> Result<Value, String> {
        let (status, response) = self.send(&self.head_of_post(edit.to_string().len()), &edit.to_string());
        let body = response.split_once("\r\n\r\n").unwrap().1;
        if status == 200 { Ok(serde_json::from_str::<Value>(body).unwrap()["undo"].take()) } else { Err(body.into()) }
    }

    fn stop(mut self) {
        kill_process(Pid::from_child(&self.process), Signal::INT).unwrap();
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn mark(id: &str, before: &str, after: &str) -> Value {
    json!({ "table": "manual", "changes": [{ "before": { "id": id, "style": before }, "after": { "id": id, "style": after } }] })
}

fn addition(table: &str, row: Value) -> Value {
    json!({ "table": table, "changes": [{ "after": row }] })
}
