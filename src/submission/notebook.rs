//! Turns a Jupyter notebook into the script that runs all its cells.

use serde_json::Value;

/// `None` if the bytes are no notebook. Commands to Jupyter, which start with `%` or `!`, become comments.
pub fn script_of(notebook: &[u8]) -> Option<String> {
    let notebook: Value = serde_json::from_str(&crate::text::decode(notebook).text).ok()?;
    let mut script = String::new();
    for cell in notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code") {
        let parts = cell["source"].as_array().map_or(std::slice::from_ref(&cell["source"]), Vec::as_slice);
        for line in parts.iter().filter_map(Value::as_str).collect::<String>().lines() {
            script += &format!("{}{line}\n", if line.starts_with(['%', '!']) { "# " } else { "" });
        }
    }
    Some(script)
}
