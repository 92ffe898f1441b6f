//! The test runner's own steps, which tell of what the browser never saw.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::archive::Call;
use crate::import::draft::Draft;
use crate::pattern;

/// Steps are not nested deeper than this, unless the trace is damaged and they go round.
const DEEPEST: usize = 64;

static RETRYING: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:toPass|poll)\b"));
static OF_A_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"^(?:expect\.|Expect ")?(?:\w+[. ])*to(?:Be|\w*Equal|Contain|Match|MatchObject|HaveLength|HaveProperty|Throw"#,
        r#"|Be(?:Truthy|Falsy|Null|Defined|Undefined|CloseTo|OK|InstanceOf|Greater\w+|Less\w+))"?$"#,
    ))
});

pub(super) struct Steps<'trace> {
    by_id: HashMap<&'trace str, &'trace Call>,
    /// The steps that made a call of the library, or have steps inside them.
    busy: HashSet<&'trace str>,
    /// For each block that is tried until it passes, when the step began that failed its last attempt but one.
    last_failures: HashMap<&'trace str, f64>,
}

impl<'trace> Steps<'trace> {
    pub fn new(calls: &'trace [Call]) -> Self {
        let own = || calls.iter().filter(|call| call.class == "Test");
        let of_library = calls.iter().filter(|call| call.class != "Test").map(step_of);
        let mut steps = Self {
            by_id: own().map(|step| (step.call_id.as_str(), step)).collect(),
            busy: of_library.chain(own().filter_map(|step| step.parent_id.as_deref())).collect(),
            last_failures: HashMap::new(),
        };
        for failed in own().filter(|step| step.has_failed()) {
            let block =
                steps.lineage(failed).skip(1).find(|outer| RETRYING.is_match(outer.name()) && !outer.has_failed());
            steps.last_failures.extend(block.map(|block| (block.call_id.as_str(), failed.start_time)));
        }
        steps
    }

    /// A call's step, and the steps around that.
    fn lineage(&self, call: &Call) -> impl Iterator<Item = &'trace Call> + use<'trace, '_> {
        let parent = |step: &&'trace Call| self.by_id.get(step.parent_id.as_deref()?).copied();
        std::iter::successors(self.by_id.get(step_of(call)).copied(), parent).take(DEEPEST)
    }

    /// Whether it belongs to an attempt that failed, and was followed by another.
    pub fn was_retried(&self, call: &Call) -> bool {
        let Some(start) = self.lineage(call).next().map(|step| step.start_time) else { return false };
        self.lineage(call).any(|outer| {
            outer.start_time < start
                && self.last_failures.get(outer.call_id.as_str()).is_some_and(|failure| start <= *failure)
        })
    }

    pub fn is_cleanup(&self, call: &Call) -> bool {
        self.lineage(call).any(|outer| outer.name() == "After Hooks")
    }

    pub fn write(&self, step: &Call, draft: &mut Draft) {
        let is_kind = |kind: &str| step.method == kind || step.call_id.starts_with(&format!("{kind}@"));
        let is_alone = !self.busy.contains(step.call_id.as_str());
        if is_kind("test.step") && !RETRYING.is_match(step.name()) && !step.name().starts_with("Expect ") {
            draft.comment(step.name());
        } else if is_alone && (step.method == "expect" || OF_A_VALUE.is_match(step.name())) {
            draft.leave_out(step.name(), "it checks a value in the test's own code");
        }
    }
}

fn step_of(call: &Call) -> &str {
    call.step_id.as_deref().filter(|_| call.class != "Test").unwrap_or(&call.call_id)
}
