//! Decides who may talk to the server: only a page that it served itself, to someone who has its address.

use hyper::header::{CONTENT_TYPE, HOST, ORIGIN};
use hyper::{Method, Request};

use crate::digest::Digest;
use crate::error::{Error, Result};

pub struct Access {
    port: u16,
    secret: String,
}

impl Access {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 20];
        getrandom::fill(&mut bytes).map_err(|error| Error::Machine(format!("cannot make a secret: {error}")))?;
        Ok(Self { port, secret: hex::encode(bytes) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// The path after the secret, or `None` for a request that must be refused.
    pub fn admit<'a, Body>(&self, request: &'a Request<Body>) -> Option<&'a str> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        // Another site can point its own name at 127.0.0.1, but the browser still sends that name.
        let host = header(HOST)
            .filter(|host| ["127.0.0.1", "localhost"].iter().any(|name| *host == format!("{name}:{}", self.port)))?;
        let is_own_page = header(ORIGIN).map(|origin| origin.strip_prefix("http://") == Some(host));
        let is_allowed = match *request.method() {
            Method::GET => is_own_page != Some(false),
            Method::POST => {
                is_own_page == Some(true) && header(CONTENT_TYPE).is_some_and(|it| it.starts_with("application/json"))
            }
            _ => false,
        };
        let (secret, path) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        // Hashes are compared, so that the time it takes says nothing about the secret.
        (is_allowed && Digest::of(secret) == Digest::of(&self.secret)).then_some(path)
    }
}
