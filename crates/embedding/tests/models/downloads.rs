use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use deviate_embedding::{Model, ModelError, Request};
use tempfile::TempDir;

use crate::hub::{Fault, Hub, NAME};
use crate::tiny::{self, Files};
use crate::{assert_unusable, obtain};

const WEIGHTS: &str = "model.safetensors";

struct Scene {
    hub: Hub,
    cache: TempDir,
    request: Request,
}

impl Scene {
    fn new(files: Files, fault: Option<(&'static str, Fault)>) -> Self {
        let (hub, cache) = (Hub::serve(files, fault), tempfile::tempdir().unwrap());
        let request = Request {
            model: Some(NAME.to_owned()),
            cache: Some(cache.path().to_owned()),
            hub: Some(hub.address.clone()),
            ..Request::default()
        };
        Self { hub, cache, request }
    }

    fn cached(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.cache.path().join("models")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    #[track_caller]
    fn assert_unavailable(&self, expected: &str) {
        let result = obtain(&self.request);
        assert!(matches!(&result, Err(ModelError::Unavailable(reason)) if reason.contains(expected)), "{result:?}");
        assert!(self.cached().is_empty());
    }
}

#[test]
fn a_model_is_downloaded_once_with_progress() {
    let scene = Scene::new(tiny::files(), None);
    let last = RefCell::default();
    let downloaded = Model::obtain(&scene.request, &|progress| {
        last.replace((progress.file.to_owned(), progress.done, progress.total));
    });
    let size = tiny::files()[WEIGHTS].len() as u64;
    assert_eq!(last.into_inner(), (WEIGHTS.to_owned(), size, size));

    scene.hub.asked.lock().unwrap().clear();
    assert_eq!(obtain(&scene.request).unwrap().embed(&["book"]), downloaded.unwrap().embed(&["book"]));
    assert!(scene.hub.asked.lock().unwrap().is_empty());
    obtain(&Request { is_offline: true, ..scene.request }).unwrap();
}

#[test]
fn several_downloads_at_once_leave_one_model() {
    let scene = Scene::new(tiny::files(), None);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| obtain(&scene.request).unwrap());
        }
    });
    assert_eq!(scene.cached(), [scene.cache.path().join("models/tests")]);
    obtain(&scene.request).unwrap();
}

#[test]
fn a_failed_download_leaves_nothing() {
    for file in ["config.json", WEIGHTS] {
        for (fault, expected) in [(Fault::Altered, "checksum"), (Fault::Cut, "cut short"), (Fault::Absent, "404")] {
            Scene::new(tiny::files(), Some((file, fault))).assert_unavailable(expected);
        }
    }
    Scene::new(tiny::files(), Some(("recursive=true", Fault::Absent))).assert_unavailable("the name is wrong");
}

#[test]
fn no_hub_can_replace_the_usual_model() {
    let mut scene = Scene::new(tiny::files(), None);
    scene.request.model = None;
    scene.assert_unavailable("checksum");
}

#[test]
fn a_stalled_download_ends() {
    let mut scene = Scene::new(tiny::files(), Some((WEIGHTS, Fault::Stalled)));
    scene.request.patience = Some(Duration::from_millis(300));
    scene.assert_unavailable("in time");
}

#[test]
fn a_stalled_download_can_be_cancelled() {
    let mut scene = Scene::new(tiny::files(), Some((WEIGHTS, Fault::Stalled)));
    let has_begun = Arc::new(AtomicBool::new(false));
    let seen = Arc::clone(&has_begun);
    scene.request.is_cancelled = Some(Arc::new(move || seen.load(Ordering::Relaxed)));
    let result = Model::obtain(&scene.request, &|progress| {
        has_begun.store(progress.file == WEIGHTS && progress.done > 0, Ordering::Relaxed);
    });
    assert_eq!(result.unwrap_err(), ModelError::Interrupted);
    assert!(scene.cached().is_empty());
}

#[test]
fn offline_nothing_is_asked() {
    let mut scene = Scene::new(tiny::files(), None);
    scene.request.is_offline = true;
    scene.assert_unavailable("downloads are turned off");
    assert!(scene.hub.asked.lock().unwrap().is_empty());
}

#[test]
fn an_unsupported_model_is_refused_before_its_weights_are_fetched() {
    for (files, expected) in [(tiny::only_onnx(), "ONNX"), (tiny::edited("config.json", "bert", "mpnet"), "mpnet")] {
        let scene = Scene::new(files, None);
        assert_unusable(&scene.request, expected);
        assert!(!scene.hub.asked.lock().unwrap().iter().any(|path| path.ends_with(WEIGHTS)));
        assert!(scene.cached().is_empty());
    }
}

#[test]
fn the_fix_for_a_damaged_cache_names_its_folder() {
    let scene = Scene::new(tiny::files(), None);
    obtain(&scene.request).unwrap();
    let folder = scene.cache.path().join("models").join("tests").join("tiny");
    fs::write(folder.join(WEIGHTS), "damaged").unwrap();
    assert!(assert_unusable(&scene.request, WEIGHTS).starts_with(&format!("delete {}", folder.display())));
}
