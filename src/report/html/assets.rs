//! The style sheets and the script that the pages hold.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

pub const STYLE: &str = include_str!("templates/page.css");
pub const CLASS_STYLE: &str = concat!(include_str!("templates/class.css"), include_str!("templates/work.css"));

/// Each uses only those before it.
const MODULES: [&str; 8] = [
    include_str!("scripts/page.js"),
    include_str!("scripts/turns.js"),
    include_str!("scripts/data.js"),
    include_str!("scripts/grid.js"),
    include_str!("scripts/student.js"),
    include_str!("scripts/example.js"),
    include_str!("scripts/marking.js"),
    include_str!("scripts/main.js"),
];

/// The modules as one, because the page is one file. Each import is one line, and every top-level name is unique.
pub static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.collect::<Vec<_>>().join("\n")
});

/// It lets this one script run. A page that is served may also talk to its own server.
pub fn content_security_policy(is_served: bool) -> String {
    let (hash, peers) = (BASE64_STANDARD.encode(Sha256::digest(&*SCRIPT)), if is_served { "'self'" } else { "'none'" });
    format!(
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{hash}'; connect-src {peers}; \
         img-src data:; base-uri 'none'; form-action 'none'"
    )
}
