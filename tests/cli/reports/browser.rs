//! Drives headless Chromium through its debugging pipe, with real clicks and keys.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::support::{Desk, Run, have};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1400,1000 --remote-debugging-pipe";

/// A change of address is an event of its own, which comes a moment after the key or the click.
pub const IS_SETTLED: &str =
    "await new Promise(done => setTimeout(() => setTimeout(done))).then(() => document.body.ariaBusy != 'true')";

/// `page` is an address, or a file on the desk.
pub fn address_of(desk: &Desk, page: &str) -> String {
    if page.starts_with("http:") { page.into() } else { format!("file://{}", desk.path(page).display()) }
}

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<String>,
    /// Exceptions, dialogs and refusals under the page's security policy.
    pub complaints: Vec<String>,
    pub requests: Vec<String>,
}

impl Browser {
    /// `None` when there is no Chromium, and the test is skipped.
    pub fn open(desk: &Desk, page: &str) -> Option<Self> {
        if !have("chromium") {
            return None;
        }
        let mut command = desk.program("sh");
        // It takes commands on descriptor 3 and answers on 4.
        command.args(["-c", "exec chromium \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>chromium.log", "sh"]);
        command.args(FLAGS.split_whitespace()).arg(format!("--user-data-dir={}", desk.path("profile").display()));
        if rustix::process::geteuid().is_root() {
            command.arg("--no-sandbox");
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: None, complaints: Vec::new(), requests: Vec::new() };

        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let attached = browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }));
        browser.session = attached["sessionId"].as_str().map(str::to_owned);
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser.call("Page.navigate", json!({ "url": address_of(desk, page) }));
        browser.wait_for("location.protocol != 'about:' && document.readyState == 'complete'");
        browser.settle();
        Some(browser)
    }

    /// Waits until the page has drawn and saved all that it was asked to.
    pub fn settle(&mut self) {
        self.wait_for(IS_SETTLED);
    }

    pub fn reload(&mut self) {
        self.eval("window.isOld = true");
        self.call("Page.reload", json!({}));
        self.wait_for("!window.isOld && document.readyState == 'complete'");
        self.settle();
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// The text of the page as it is printed.
    pub fn print(&mut self, desk: &Desk) -> String {
        let pdf = self.call("Page.printToPDF", json!({}))["data"].take();
        desk.write("printed.pdf", BASE64_STANDARD.decode(pdf.as_str().unwrap()).unwrap());
        Run::of(desk.program("pdftotext").args(["-layout", "printed.pdf", "-"])).exits(0).stdout.clone()
    }

    pub fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut message = json!({ "id": 1, "method": method, "params": params });
        if let Some(session) = &self.session {
            message["sessionId"] = json!(session);
        }
        write!(self.process.stdin.as_mut().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium ended before it answered {method}");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            match reply["method"].as_str() {
                None if reply["error"].is_null() => return reply["result"].take(),
                // The page was reloaded under the script, and the caller asks again.
                None if reply["error"]["message"] == "Inspected target navigated or closed" => return Value::Null,
                None | Some("Page.javascriptDialogOpening") => panic!("{method}: {reply}"),
                Some("Runtime.exceptionThrown" | "Log.entryAdded") => self.complaints.push(reply.to_string()),
                Some("Network.requestWillBeSent") => self.requests.push(reply["params"]["request"]["url"].to_string()),
                Some(_) => {}
            }
        }
    }

    #[track_caller]
    pub fn eval(&mut self, script: &str) -> Value {
        let request = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        for _ in 0..3000 {
            if self.eval(&format!("(async () => Boolean({condition}))()")) == true {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        panic!("never true: {condition}\n{}\n{:?}", self.eval("document.body.innerText"), self.complaints);
    }

    /// The text of each element that matches.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let script = format!("[...document.querySelectorAll({})].map(e => e.textContent)", json!(selector));
        let texts: Vec<String> = serde_json::from_value(self.eval(&script)).unwrap();
        texts.iter().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, selector: &str, words: &str) {
        self.wait_for(&format!("document.querySelector({})?.innerText.includes({})", json!(selector), json!(words)));
    }

    /// Clicks the middle of the first element that matches and holds the words.
    #[track_caller]
    pub fn click(&mut self, selector: &str, words: &str) {
        let place = self.eval(&format!(
            "(() => {{
                const found = [...document.querySelectorAll({})].find(e => e.checkVisibility() && e.textContent.includes({}));
                found.scrollIntoView({{ block: 'nearest' }});
                const box = found.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})()",
            json!(selector),
            json!(words)
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
        self.settle();
    }

    /// Keys are parted by blanks, and named as in `KeyboardEvent.key`, with `Control+` before them if it is held.
    pub fn press(&mut self, keys: &str) {
        keys.split(' ').for_each(|key| self.press_without_waiting(key));
    }

    /// Waits for the page only after the last key.
    pub fn press_without_waiting(&mut self, keys: &str) {
        for key in keys.split(' ') {
            let (key, modifiers) = key.strip_prefix("Control+").map_or((key, 0), |key| (key, 2));
            let (code, text) = match key {
                "Tab" => (9, ""),
                "Enter" => (13, "\r"),
                "Escape" => (27, ""),
                _ => (0, if key.chars().count() == 1 { key } else { "" }),
            };
            for (kind, text) in [("keyDown", text), ("keyUp", "")] {
                let event = json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers });
                self.call("Input.dispatchKeyEvent", event);
            }
        }
        self.settle();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends when its pipe is closed, which `wait` does.
        let _ = self.process.wait();
    }
}
