//! The workbench's server, spoken to as its page does. `browser/workbench.rs` tests the page.
#![cfg(test)]

mod files;
mod guards;
mod reviewing;
#[path = "../support/served.rs"]
mod served;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use served::Served;
use support::{Folder, Printed};
use ureq::Agent;

/// It works in `work`, so the rest of the folder is outside.
struct Bench {
    folder: Folder,
    address: String,
    agent: Agent,
    _served: Served,
}

impl Bench {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Folder::new().and("secret.flow", "# walnut-4711\n").and("secret.md", "walnut-4711\n");
        fs::create_dir(folder.0.path().join("work")).unwrap();
        let folder = files.iter().fold(folder, |folder, (name, text)| folder.and(&format!("work/{name}"), text));
        let (served, address) = Served::start(folder.deviate("workbench").current_dir(folder.0.path().join("work")));
        let agent = Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None).build().into();
        Self { folder, address, agent, _served: served }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.0.path().join("work").join(name)
    }

    fn read(&self, name: &str) -> String {
        self.folder.read(&format!("work/{name}"))
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn deviate(&self, line: &str) -> Printed {
        self.folder.deviate(line).current_dir(self.path("")).output().unwrap().into()
    }

    fn page(&self, place: &str) -> String {
        let mut response = self.agent.get(format!("{}{place}", self.address)).call().unwrap();
        assert_eq!(response.status(), 200);
        response.body_mut().read_to_string().unwrap()
    }

    fn post(&self, place: &str, body: &[u8]) -> Result<Value, String> {
        let mut response = self.agent.post(format!("{}{place}", self.address)).send(body).unwrap();
        let reply: Value = serde_json::from_str(&response.body_mut().read_to_string().unwrap()).unwrap();
        reply["error"].as_str().map_or_else(|| Ok(reply.clone()), |error| Err(error.to_owned()))
    }

    /// The error is the refusal that the page would show.
    fn send(&self, place: &str, fields: &[(&str, &str)]) -> Result<Value, String> {
        self.post(place, url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish().as_bytes())
    }

    /// That of the flow, as its editor has it now.
    fn version(&self, flow: &str) -> String {
        let page = self.page(&format!("flows?file={flow}"));
        page.split("name=\"version\" value=\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
    }
}
