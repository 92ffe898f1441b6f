//! The part of `scripts/selenium/app.py` that a test needs.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::export::checks;
use crate::export::javascript::{Dialect, declarations};
use crate::pattern;

const APP: &str = include_str!("../../../scripts/selenium/app.py");
const SCRIPTS: [(&str, &str); 16] = [
    ("selenium/aiming.js", include_str!("../../../scripts/selenium/aiming.js")),
    ("selenium/reading.js", include_str!("../../../scripts/selenium/reading.js")),
    ("selenium/text.js", include_str!("../../../scripts/selenium/text.js")),
    ("selenium/naming.js", include_str!("../../../scripts/selenium/naming.js")),
    ("selenium/finding.js", include_str!("../../../scripts/selenium/finding.js")),
    ("selenium/activity.js", include_str!("../../../scripts/selenium/activity.js")),
    ("selenium/focusing.js", include_str!("../../../scripts/selenium/focusing.js")),
    ("selenium/entering.js", include_str!("../../../scripts/selenium/entering.js")),
    ("selenium/choosing.js", include_str!("../../../scripts/selenium/choosing.js")),
    ("selenium/seeking.js", include_str!("../../../scripts/selenium/seeking.js")),
    ("page/scroll.js", include_str!("../../../scripts/page/scroll.js")),
    ("page/watch.js", include_str!("../../../scripts/page/watch.js")),
    ("playwright/numbers.js", include_str!("../../../scripts/playwright/numbers.js")),
    ("page/broken-text.js", checks::BROKEN_TEXT),
    ("page/blank-page.js", checks::BLANK_PAGE),
    ("page/is-allowed.js", checks::IS_ALLOWED),
];

/// The first line of a class, a function, a method or a constant. A decorator belongs to what follows it.
static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^(?:@.*\n)?(?:(?:class|def) (\w+)|(\w+) =|    def (\w+)\(self)"));
static SCRIPT_NAMES: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?m)"([a-z/. -]+\.js)"$"#));
static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?m)""".*"""|^\s*#.*"#));

struct Definition {
    text: &'static str,
    /// Matches a use of its name.
    usage: Regex,
}

fn definitions(source: &'static str) -> Vec<Definition> {
    let found: Vec<Captures> = DEFINITION.captures_iter(source).collect();
    let ends = found.iter().skip(1).map(|next| next.get_match().start()).chain([source.len()]);
    let define = |(found, end): (&Captures, usize)| Definition {
        text: &source[found.get_match().start()..end],
        usage: pattern(&match (found.get(1).or(found.get(2)), found.get(3)) {
            (Some(name), _) => format!(r"(?:^|[^.\w]){}\b", name.as_str()),
            (_, Some(method)) if !method.as_str().starts_with("__") => {
                format!(r"\b(?:app|self)\.{}\b", method.as_str())
            }
            _ => String::new(),
        }),
    };
    found.iter().zip(ends).map(define).collect()
}

fn embed(names: &Captures) -> String {
    let script_for = |name| SCRIPTS.iter().find(|(known, _)| *known == name).map(|(_, script)| *script);
    let scripts: Vec<&str> = names[1].split(' ').filter_map(script_for).collect();
    let mut text: Vec<String> = scripts.iter().map(|script| declarations(script, Dialect::JavaScript)).collect();
    let mut exported =
        scripts.iter().flat_map(|it| it.lines()).filter_map(|line| line.strip_prefix("export function "));
    let function = exported.next_back().and_then(|line| line.split('(').next()).unwrap_or_default();
    // The others build on this one.
    if !names[1].ends_with("reading.js") {
        text.push(format!("return {function}(...arguments);"));
    }
    format!("r\"\"\"\n{}\n\"\"\"", text.join("\n\n"))
}

/// The imports, and what goes below the test.
pub(super) fn around(test: &str) -> (String, String) {
    let (head, rest) = APP.split_once("\nBASE_URL = ").unwrap_or_default();
    let all = definitions(rest.split_once("\n\n\n").unwrap_or_default().1);
    let mut is_kept = vec![false; all.len()];
    let mut code = NOT_CODE.replace_all(test, "").into_owned();
    while let Some(next) = (0..all.len()).find(|&index| !is_kept[index] && all[index].usage.is_match(&code)) {
        is_kept[next] = true;
        code.push_str(&NOT_CODE.replace_all(all[next].text, ""));
    }
    let mut below = String::new();
    for (definition, _) in all.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept) {
        below.push_str(if definition.text.starts_with(' ') { "\n\n" } else { "\n\n\n" });
        below.push_str(&SCRIPT_NAMES.replace_all(definition.text.trim_end(), embed));
    }
    let lines = head.lines().skip_while(|line| !line.starts_with("from "));
    let imports: Vec<String> = lines.filter_map(|line| import_for(line, &code)).collect();
    (imports.join("\n"), below)
}

/// The line, with only the names that the code uses.
fn import_for(line: &str, code: &str) -> Option<String> {
    let Some((source, names)) = line.split_once("import ").filter(|_| !line.contains("__future__")) else {
        return Some(line.to_owned());
    };
    let used: Vec<&str> =
        names.split(", ").filter(|name| pattern(&format!(r"[^.\w]{name}\b")).is_match(code)).collect();
    (!used.is_empty()).then(|| format!("{source}import {}", used.join(", ")))
}
