//! Which of the app's JavaScript functions have run.

use std::hash::{DefaultHasher, Hash, Hasher};

use deviate_screen::{DriverError, route};
use serde_json::{Value, json};

use super::Chromium;
use crate::browser::text;
use crate::exception::is_script_file;
use crate::script;

/// The calls that start counting in a tab.
pub(crate) fn start() -> [(&'static str, Value); 2] {
    [("Profiler.enable", json!({})), ("Profiler.startPreciseCoverage", json!({"callCount": false, "detailed": false}))]
}

impl Chromium {
    pub(super) fn functions_run(&mut self) -> Result<Vec<u64>, DriverError> {
        let taken = self.call("Profiler.takePreciseCoverage", json!({}))?.unwrap_or_default();
        let mut names = Vec::new();
        for script in taken["result"].as_array().into_iter().flatten() {
            let address = text(&script["url"]);
            // Bundlers' development builds evaluate their modules under made-up addresses.
            if address.is_empty() || address == script::NAME || address.starts_with("chrome") {
                continue;
            }
            let (place, is_file) = (route(&address), is_script_file(&address));
            for function in script["functions"].as_array().into_iter().flatten() {
                let (range, name) = (&function["ranges"][0], function["functionName"].as_str());
                let [count, start, end] = ["count", "startOffset", "endOffset"].map(|key| range[key].as_u64());
                // A script inside a page often holds the page's data, which makes its top level look new each time.
                if count > Some(0) && (is_file || start > Some(0)) {
                    let mut hasher = DefaultHasher::new();
                    let length = end.zip(start).map(|(end, start)| end - start);
                    (is_file.then_some((&place, start)), name, length).hash(&mut hasher);
                    names.push(hasher.finish());
                }
            }
        }
        Ok(names)
    }
}
