use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt};

const USUAL_HUB: &str = "https://huggingface.co";
const USUAL_PATIENCE: Duration = Duration::from_secs(30);

/// What is left out is taken from the environment.
#[derive(Clone, Default)]
pub struct Request {
    /// A folder, or `OWNER/NAME` on Hugging Face. `None` is the usual model.
    pub model: Option<String>,
    /// Holds `models/OWNER/NAME`. Else `DEVIATE_CACHE`, else `deviate` in the platform's cache folder.
    pub cache: Option<PathBuf>,
    /// Else `HF_ENDPOINT`, else Hugging Face itself.
    pub hub: Option<String>,
    /// `HF_HUB_OFFLINE` has the same effect.
    pub is_offline: bool,
    /// How long the hub may stay silent. Else `HF_HUB_DOWNLOAD_TIMEOUT`, else 30 seconds.
    pub patience: Option<Duration>,
    /// Asked several times a second during a download.
    pub is_cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

/// How many bytes of a file have been downloaded.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub file: &'a str,
    pub done: u64,
    pub total: u64,
}

impl Request {
    pub(crate) fn cache_folder(&self) -> Option<PathBuf> {
        let named = || env::var_os("DEVIATE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        self.cache.clone().or_else(named).or_else(|| Some(dirs::cache_dir()?.join("deviate")))
    }

    pub(crate) fn hub_address(&self) -> String {
        let address = self.hub.clone().or_else(|| variable("HF_ENDPOINT"));
        address.as_deref().unwrap_or(USUAL_HUB).trim_end_matches('/').to_owned()
    }

    pub(crate) fn may_download(&self) -> bool {
        let is_on = |value: String| matches!(value.to_lowercase().as_str(), "1" | "on" | "yes" | "true");
        !self.is_offline && !variable("HF_HUB_OFFLINE").is_some_and(is_on)
    }

    pub(crate) fn longest_silence(&self) -> Duration {
        let seconds = variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|seconds| seconds.parse::<u32>().ok());
        let named = seconds.filter(|&seconds| seconds > 0).map(|seconds| Duration::from_secs(seconds.into()));
        self.patience.or(named).unwrap_or(USUAL_PATIENCE)
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

impl fmt::Debug for Request {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Request")
            .field("model", &self.model)
            .field("cache", &self.cache)
            .field("hub", &self.hub)
            .field("is_offline", &self.is_offline)
            .field("patience", &self.patience)
            .finish_non_exhaustive()
    }
}
