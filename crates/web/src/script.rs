use std::sync::LazyLock;

/// In an order in which each module's constants exist before another's top level needs them.
const MODULES: [&str; 21] = [
    include_str!("../page/tree.js"),
    include_str!("../page/spy.js"),
    include_str!("../page/affordance.js"),
    include_str!("../page/editors.js"),
    include_str!("../page/icons.js"),
    include_str!("../page/roles.js"),
    include_str!("../page/names.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/beside.js"),
    include_str!("../page/cover.js"),
    include_str!("../page/timers.js"),
    include_str!("../page/turns.js"),
    include_str!("../page/scroll.js"),
    include_str!("../page/settle.js"),
    include_str!("../page/walk.js"),
    include_str!("../page/pointer.js"),
    include_str!("../page/entry.js"),
    include_str!("../page/mask.js"),
    include_str!("../page/storage.js"),
    include_str!("../page/relay.js"),
    include_str!("../page/text.js"),
];

/// The name under which the injected script appears in stack traces.
pub(crate) const NAME: &str = "deviate:page";

pub(crate) static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    format!("(() => {{{}\n}})();\n//# sourceURL={NAME}", walker_with(&[include_str!("../page/main.js")]))
});

/// The page's modules and some more, as one function's body. Sharing a scope stands in for their imports, so building
/// needs no bundler.
pub(crate) fn walker_with(more: &[&str]) -> String {
    let lines = MODULES.iter().chain(more).flat_map(|module| module.lines());
    let lines = lines.filter(|line| !line.starts_with("import "));
    let body: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!("\"use strict\";\n{}", body.join("\n"))
}
